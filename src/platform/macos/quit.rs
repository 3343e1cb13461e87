//! Turns the system's Quit into a request, since by itself it ends the process before the save.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use objc2::runtime::{AnyObject, ClassBuilder, Sel};
use objc2::{class, msg_send, sel};

static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// Whether Quit has been chosen, in the menu or the Dock or by logging out.
pub(super) fn is_asked() -> bool {
    IS_ASKED.load(Ordering::Relaxed)
}

/// Call it on the main thread, once minifb has made the application and its menu.
pub(super) fn intercept() {
    extern "C-unwind" fn should_terminate(_: *mut AnyObject, _: Sel, _: *mut AnyObject) -> usize {
        const CANCEL: usize = 0;
        IS_ASKED.store(true, Ordering::Relaxed);
        CANCEL
    }
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let Some(mut class) = ClassBuilder::new(c"BlockPartyDelegate", class!(NSObject)) else {
            return;
        };
        let method: extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> usize =
            should_terminate;
        // SAFETY: the signatures are AppKit's, and the delegate is never released. minifb's menu bar
        // has one menu, which has a Quit.
        unsafe {
            class.add_method(sel!(applicationShouldTerminate:), method);
            let delegate: *mut AnyObject = msg_send![class.register(), new];
            let app: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
            let () = msg_send![app, setDelegate: delegate];

            // Without its key in the menu, Cmd+Q reaches the arcade, which knows who is typing.
            let bar: *mut AnyObject = msg_send![app, mainMenu];
            let first: *mut AnyObject = msg_send![bar, itemAtIndex: 0_isize];
            let menu: *mut AnyObject = msg_send![first, submenu];
            let count: isize = msg_send![menu, numberOfItems];
            for index in 0..count {
                let item: *mut AnyObject = msg_send![menu, itemAtIndex: index];
                let action: Option<Sel> = msg_send![item, action];
                if action == Some(sel!(terminate:)) {
                    let none: *mut AnyObject = msg_send![class!(NSString), string];
                    let () = msg_send![item, setKeyEquivalent: none];
                }
            }
        }
    });
}
