//! macOS: what AppKit tells only a delegate. That is Cmd+Q, and files dropped on the icon or the window.

#![allow(unsafe_code)]

use super::event::WindowEvents;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSDragOperation,
    NSDraggingDestination, NSDraggingInfo, NSPasteboardTypeFileURL, NSWindow, NSWindowDelegate,
};
use objc2_foundation::{
    NSArray, NSDictionary, NSObject, NSObjectProtocol, NSURL, NSUserDefaults, ns_string,
};
use std::cell::{Cell, LazyCell};
use std::path::PathBuf;

#[derive(Default)]
pub(super) struct Heard {
    quit: Cell<bool>,
    file: Cell<Option<PathBuf>>,
}

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super = NSObject)]
    #[thread_kind = MainThreadOnly]
    #[ivars = Heard]
    pub(super) struct Delegate;

    // SAFETY: it asks for nothing that NSObject lacks.
    unsafe impl NSObjectProtocol for Delegate {}

    // SAFETY: each method has the signature that the protocol gives it.
    unsafe impl NSApplicationDelegate for Delegate {
        /// AppKit would end the process here and now, with no goodbye to the server.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().quit.set(true);
            NSApplicationTerminateReply::TerminateCancel
        }

        #[unsafe(method(application:openURLs:))]
        fn open_urls(&self, _: &NSApplication, urls: &NSArray<NSURL>) {
            self.open(urls.firstObject());
        }
    }

    // SAFETY: all of its methods are optional. A window passes those of a drop to its delegate.
    unsafe impl NSWindowDelegate for Delegate {}

    // SAFETY: each method has the signature that the protocol gives it.
    unsafe impl NSDraggingDestination for Delegate {
        #[unsafe(method(draggingEntered:))]
        fn dragging_entered(&self, _: &ProtocolObject<dyn NSDraggingInfo>) -> NSDragOperation {
            NSDragOperation::Copy
        }

        #[unsafe(method(performDragOperation:))]
        fn perform_drag(&self, drag: &ProtocolObject<dyn NSDraggingInfo>) -> bool {
            // SAFETY: the name is a constant of AppKit's.
            let url = drag.draggingPasteboard().stringForType(unsafe { NSPasteboardTypeFileURL });
            self.open(url.and_then(|url| NSURL::URLWithString(&url)));
            true
        }
    }
);

thread_local! {
    /// AppKit does not keep a delegate alive.
    static SHARED: LazyCell<Option<Retained<Delegate>>> =
        LazyCell::new(|| MainThreadMarker::new().map(Delegate::install));
}

impl Delegate {
    /// None off the main thread. Call it before minifb starts the application, or the file that
    /// the program was started with is missed.
    pub fn shared() -> Option<Retained<Delegate>> {
        SHARED.with(|shared| (**shared).clone())
    }

    fn install(main: MainThreadMarker) -> Retained<Delegate> {
        // AppKit would take each word of the command line for a dropped file.
        let (name, no): (_, &AnyObject) =
            (ns_string!("NSTreatUnknownArgumentsAsOpen"), ns_string!("NO"));
        let defaults = NSDictionary::from_slices(&[name], &[no]);
        // SAFETY: a string is a valid default, and NSObject's `init` has this signature.
        let delegate: Retained<Delegate> = unsafe {
            NSUserDefaults::standardUserDefaults().registerDefaults(&defaults);
            msg_send![super(Delegate::alloc(main).set_ivars(Heard::default())), init]
        };
        NSApplication::sharedApplication(main)
            .setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
        delegate
    }

    pub fn take_drops_on(&self, window: &NSWindow) {
        window.setDelegate(Some(ProtocolObject::from_ref(self)));
        // SAFETY: the name is a constant of AppKit's.
        window.registerForDraggedTypes(&NSArray::from_slice(&[unsafe { NSPasteboardTypeFileURL }]));
    }

    pub fn report(&self, events: &mut WindowEvents) {
        events.is_quitting = self.ivars().quit.get();
        events.dropped = self.ivars().file.take().or(events.dropped.take());
    }

    /// The Finder names a file by its number, which `filePathURL` turns into a path.
    fn open(&self, url: Option<Retained<NSURL>>) {
        let path = url.and_then(|url| url.filePathURL()?.path());
        self.ivars().file.set(path.map(|path| path.to_string().into()));
    }
}
