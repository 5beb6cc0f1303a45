# shellcheck shell=bash
# What it takes to build for another system, on Debian and its kin. Source it from the top folder.

windows=x86_64-pc-windows-gnu
arm=aarch64-unknown-linux-gnu
programs=(cub3d cub3d-server cub3d-bot)
sysroot=$PWD/target/ci-sysroot

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    if ! dpkg --status "$@" >/dev/null 2>&1; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    fi
}

# With the examples, the crates have the features that a build of the tests gives them.
build_programs() {
    cargo build --workspace --locked "${programs[@]/#/--bin=}" --examples
}

# Sets one of Cargo's settings for a target: TARGET NAME VALUE.
configure() {
    export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$1")_$2=$3"
}

# Makes `cargo --target $1` work.
add_target() {
    case $(uname):$1 in
    Linux:"$windows") install_packages gcc-mingw-w64-x86-64-win32 zip ;;
    Linux:"$arm")
        install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
        configure "$1" LINKER aarch64-linux-gnu-gcc
        configure "$1" RUNNER qemu-aarch64
        export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
        ;;
    Linux:*-darwin)
        # With no SDK, `true` stands in for the C compiler. That is enough to check types.
        export "CC_${1//-/_}=true" "AR_${1//-/_}=true" SDKROOT=/
        ;;
    esac
    local root
    root=$sysroot/$(rustc --version | cut -d' ' -f2)
    if [ ! -d "$root/lib/rustlib/$1" ]; then
        if [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ] || rustup target add "$1"; then return; fi
        build_standard_library "$1" "$root"
    fi
    configure "$1" RUSTFLAGS "--sysroot $root"
    configure "$1" RUSTDOCFLAGS "--sysroot $root"
}

# For where rustup has no network, or is not installed: from conda-forge's copy of the source.
build_standard_library() (
    source=$2/source/lib/rustlib/src/rust/library
    built=$2/build/$1/release/deps
    if [ ! -d "$source" ]; then
        micromamba create -y -q --no-deps -p "$2/source" -c conda-forge "rust-src=${2##*/}"
    fi
    export RUSTC_BOOTSTRAP=1
    RUSTFLAGS="-Zforce-unstable-if-unmarked -Cdebuginfo=0 -Cembed-bitcode=yes --cap-lints warn" \
        cargo build --release --locked --target "$1" --target-dir "$2/build" \
        --manifest-path "$source/sysroot/Cargo.toml" --features backtrace,panic-unwind
    mkdir -p "$2/next/lib" "$2/lib/rustlib"
    cp "$built"/*.rlib "$2/next/lib"
    if [ "$1" = $windows ]; then
        for part in rsbegin rsend; do
            rustc --target "$1" --emit obj "$source/rtstartup/$part.rs" -o "$2/next/lib/$part.o"
        done
    fi
    mv "$2/next" "$2/lib/rustlib/$1"
)
