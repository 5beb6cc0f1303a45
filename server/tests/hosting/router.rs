//! `--upnp` against mocks of home routers, each test on a network of its own.

use crate::support::{Folder, Player, Transcript, mock, namespace};
use std::net::{Ipv4Addr, TcpListener, UdpSocket};

const ROUTER: Ipv4Addr = Ipv4Addr::new(192, 168, 7, 1);
const DESCRIPTION: &str = "<root><device><serviceList><service>\
    <serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>\
    <SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL>\
    </service></serviceList></device></root>";

/// It answers a request for a port with the error code that `objection` gives, if any.
fn router(public: &'static str, objection: fn(&str) -> Option<u16>) -> Transcript {
    namespace::ip(&format!("address add {ROUTER}/24 dev lan0"));
    let (ear, mouth) =
        (UdpSocket::bind("0.0.0.0:1900").unwrap(), UdpSocket::bind((ROUTER, 0)).unwrap());
    ear.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &ROUTER).unwrap();
    std::thread::spawn(move || {
        while let Ok((_, asker)) = ear.recv_from(&mut [0; 1_500]) {
            let answer = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{ROUTER}:80/device\r\n\r\n");
            mouth.send_to(answer.as_bytes(), asker).unwrap();
        }
    });
    mock::serve(TcpListener::bind((ROUTER, 80)).unwrap(), move |request| {
        let soap =
            |tag, body: &str| format!("<Envelope><Body><{tag}>{body}</{tag}></Body></Envelope>");
        let answer = if request.starts_with("GET /device") {
            DESCRIPTION.to_owned()
        } else if request.starts_with("GET /actions") {
            let add = action(
                "AddPortMapping",
                "ExternalPort Protocol InternalPort InternalClient LeaseDuration",
            );
            let delete = action("DeletePortMapping", "ExternalPort Protocol");
            format!("<scpd><actionList>{add}{delete}</actionList></scpd>")
        } else if request.contains("GetExternalIPAddress") {
            let address = format!("<NewExternalIPAddress>{public}</NewExternalIPAddress>");
            soap("GetExternalIPAddressResponse", &address)
        } else if request.contains("DeletePortMapping") {
            soap("DeletePortMappingResponse", "")
        } else if let Some(code) = objection(request) {
            let error =
                format!("<errorCode>{code}</errorCode><errorDescription>no</errorDescription>");
            return (
                500,
                soap("Fault", &format!("<detail><UPnPError>{error}</UPnPError></detail>")),
            );
        } else {
            soap("AddPortMappingResponse", "")
        };
        (200, answer)
    })
}

fn action(name: &str, arguments: &str) -> String {
    let argument =
        |it| format!("<argument><name>New{it}</name><direction>in</direction></argument>");
    let arguments: String = arguments.split(' ').map(argument).collect();
    format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn the_port_is_forwarded_while_the_server_runs() {
    namespace::run("router::the_port_is_forwarded_while_the_server_runs", || {
        let (requests, folder) = (router("203.0.113.5", |_| None), Folder::new());
        folder.start("--listen 5000").address();
        assert_eq!(requests.lines(), [""; 0], "nobody asked for it");

        let mut server = folder.start("--listen 5000 --upnp");
        assert!(server.invitation().starts_with("203.0.113.5:5000#"), "{:?}", server.log.lines());
        let request = requests.expect("AddPortMapping");
        for part in ["ExternalPort>5000<", "InternalPort>5000<", ">UDP<", ">192.168.7.2<", ">3600<"]
        {
            assert!(request.contains(part), "{request}");
        }
        assert_eq!(requests.count("DeletePortMapping"), 0);
        server.signal(nix::sys::signal::SIGTERM);
        assert_eq!(server.exit_code(), Some(0));
        assert!(requests.expect("DeletePortMapping").contains("ExternalPort>5000<"));
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_port_that_is_taken_gives_way_to_the_next() {
    namespace::run("router::a_port_that_is_taken_gives_way_to_the_next", || {
        let taken = |request: &str| (!request.contains("ExternalPort>5002<")).then_some(718);
        let (requests, folder) = (router("203.0.113.5", taken), Folder::new());
        let mut server = folder.start("--listen 5000 --upnp");
        assert!(server.invitation().starts_with("203.0.113.5:5002#"));
        assert!(requests.expect("ExternalPort>5002<").contains("InternalPort>5000<"));
        server.signal(nix::sys::signal::SIGTERM);
        assert_eq!(server.exit_code(), Some(0));
        assert!(requests.expect("DeletePortMapping").contains("ExternalPort>5002<"));
    });
}

/// A router that speaks NAT-PMP, and perhaps PCP. It grants port 6000, for two seconds at a time.
/// Each request is written down as its protocol, its inner port and its lifetime.
fn port_control_router(public: [u8; 4], speaks_pcp: bool) -> Transcript {
    namespace::ip(&format!("address add {ROUTER}/24 dev lan0"));
    namespace::ip(&format!("route replace default via {ROUTER}"));
    let (socket, requests) = (UdpSocket::bind((ROUTER, 5351)).unwrap(), Transcript::default());
    let (heard, mut request) = (requests.clone(), [0; 60]);
    std::thread::spawn(move || {
        while let Ok((_, asker)) = socket.recv_from(&mut request) {
            // Returns the granted lifetime and port. A lifetime of 0 deletes.
            let grant = |protocol, port: &[u8], lifetime: &[u8]| {
                let port = u16::from_be_bytes(port.try_into().unwrap());
                let lifetime = u32::from_be_bytes(lifetime.try_into().unwrap());
                heard.push(format!("{protocol} {port} for {lifetime} s"));
                (
                    lifetime.min(2).to_be_bytes(),
                    if lifetime > 0 { 6000_u16 } else { 0 }.to_be_bytes(),
                )
            };
            let answer = match request[..2] {
                [2, 1] if speaks_pcp => {
                    let (lifetime, port) = grant("PCP", &request[40..42], &request[4..8]);
                    let address = Ipv4Addr::from(public).to_ipv6_mapped().octets();
                    [&[2, 129, 0, 0], &lifetime, &[0; 16][..], &request[24..42], &port, &address]
                        .concat()
                }
                [0, 0] => [&[0, 128, 0, 0, 0, 0, 0, 0][..], &public].concat(),
                [0, 1] => {
                    let (lifetime, port) = grant("NAT-PMP", &request[4..6], &request[8..12]);
                    [&[0, 129, 0, 0, 0, 0, 0, 0], &request[4..6], &port, &lifetime].concat()
                }
                _ => vec![0, 128 + request[1], 0, 1, 0, 0, 0, 0],
            };
            socket.send_to(&answer, asker).unwrap();
        }
    });
    requests
}

fn expect_lease(protocol: &str) {
    let (requests, folder) =
        (port_control_router([203, 0, 113, 5], protocol == "PCP"), Folder::new());
    let mut server = folder.start("--listen 5000 --upnp");
    assert!(server.invitation().starts_with("203.0.113.5:6000#"), "{:?}", server.log.lines());
    assert_eq!(requests.lines()[0], format!("{protocol} 5000 for 3600 s"));
    requests.expect(&format!("{protocol} 5000 for 2 s"));
    assert_eq!(requests.count("for 0 s"), 0);
    server.signal(nix::sys::signal::SIGTERM);
    assert_eq!(server.exit_code(), Some(0));
    requests.expect(&format!("{protocol} 5000 for 0 s"));
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_pcp_lease_is_renewed_and_given_back() {
    namespace::run("router::a_pcp_lease_is_renewed_and_given_back", || expect_lease("PCP"));
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_nat_pmp_lease_is_renewed_and_given_back() {
    namespace::run("router::a_nat_pmp_lease_is_renewed_and_given_back", || expect_lease("NAT-PMP"));
}

/// Whatever goes wrong, the server says so and still serves its own network.
fn expect_warning(words: &str) {
    let folder = Folder::new();
    let server = folder.start("--listen 5000 --upnp");
    server.log.expect(words);
    assert!(server.invitation().starts_with("192.168.7."));
    Player::join(server.invitation(), "Ada").playing();
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn no_router_is_a_warning() {
    namespace::run("router::no_router_is_a_warning", || expect_warning("no router answers UPnP"));
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_port_is_never_opened_for_ever() {
    namespace::run("router::a_port_is_never_opened_for_ever", || {
        let requests =
            router("203.0.113.5", |request| (!request.contains("LeaseDuration>0<")).then_some(725));
        expect_warning("would keep the port open after a crash");
        assert_eq!(requests.count("LeaseDuration>0<"), 0);
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_lease_behind_another_router_is_given_back() {
    namespace::run("router::a_lease_behind_another_router_is_given_back", || {
        let requests = port_control_router([100, 64, 0, 9], true);
        expect_warning("there is another router beyond it");
        requests.expect("PCP 5000 for 0 s");
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_refusal_is_a_warning() {
    namespace::run("router::a_refusal_is_a_warning", || {
        router("203.0.113.5", |_| Some(718));
        expect_warning("the router does not forward the port");
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_router_behind_another_is_a_warning() {
    namespace::run("router::a_router_behind_another_is_a_warning", || {
        let requests = router("100.64.0.9", |_| None);
        expect_warning("there is another router beyond it");
        assert_eq!(requests.count("AddPortMapping"), 0);
    });
}
