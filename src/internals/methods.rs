//! The crate's own methods of the documented types, for tests and benchmarks.
//!
//! Rustdoc lists every `pub` method of a documented type, so these are `pub(crate)` and reach the
//! outside through traits. To call one more from a test, add its signature here.

/// Declares a trait whose items forward to the type's own items of the same names.
macro_rules! expose {
    (
        impl $name:ident for $type:ty {
            $(fn $method:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*
        }
    ) => {
        pub trait $name: Sized {
            $(fn $method($($argument: $kind),*) $(-> $result)?;)*
        }

        impl $name for $type {
            $(
                #[inline(always)]
                fn $method($($argument: $kind),*) $(-> $result)? {
                    Self::$method($($argument),*)
                }
            )*
        }
    };
}

pub use self::arcade::*;

mod arcade {
    use std::path::Path;

    use jiff::Timestamp;

    use crate::app::{Arcade, OpenError};
    use crate::touch::{Touch, TouchScreen, Viewport};
    use crate::ui::Output;

    expose! { impl ArcadeExt for Arcade {
        fn watch(self: &mut Self, record: &Path) -> Result<(), OpenError>;
        fn outputs(self: &mut Self) -> impl Iterator<Item = Output>;
        fn warnings(self: &mut Self) -> Vec<String>;
        fn selected_label(self: &mut Self) -> String;
        fn wants_quit(self: &Self) -> bool;
        fn wants_paste(self: &mut Self) -> bool;
        fn paste(self: &mut Self, text: &str);
        fn copied(self: &mut Self) -> Option<String>;
        fn set_viewport(self: &mut Self, viewport: Viewport);
        fn use_touch(self: &mut Self);
        fn is_anything_held(self: &Self) -> bool;
        fn draw_early(self: &mut Self);
        fn touch(self: &mut Self, touch: Touch);
        fn touch_screen(self: &Self) -> Option<&TouchScreen>;
        fn set_field_text(self: &mut Self, text: &str);
        fn close_field(self: &mut Self, is_accepted: bool);
        fn headless_at(home: &Path, seed: u64, now: Timestamp) -> Self;
    }}
}
