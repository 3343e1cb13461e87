//! The console that Windows opens for a double click, and errors where there is none.
//!
//! The program is a console program, so that a terminal waits for it and gives it its input. The
//! download also has a copy that is marked as a window program, which never gets a console.

use std::io::{self, IsTerminal};
use std::{env, ptr};

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::core::w;

/// Closes the console if no shell shares it and no command needs it.
pub fn close_after_double_click() {
    let mut process = 0;
    // SAFETY: the list has room for the one process that it is said to hold.
    let is_alone = unsafe { GetConsoleProcessList(&mut process, 1) } == 1;
    if is_alone && env::args_os().len() == 1 && io::stderr().is_terminal() {
        // SAFETY: nothing holds the console's handles yet, and once they are null nothing can.
        unsafe {
            FreeConsole();
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, ptr::null_mut());
            }
        }
    }
}

/// Shows `error` in a message box if the program has no standard error, as after a double click.
pub fn show_if_unseen(error: &str) {
    let text: Vec<u16> = error.encode_utf16().chain([0]).collect();
    // SAFETY: both strings end with a zero, and a box needs no parent window.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(ptr::null_mut(), text.as_ptr(), w!("Block Party"), MB_ICONERROR);
        }
    }
}
