//! Declares a table of numbers: a constant, or for fitting one that can be replaced.

macro_rules! table {
    (
        $(#[$doc:meta])*
        $table:ident: $kind:ident { $($(#[$field_doc:meta])* $name:ident: $value:expr,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
        pub struct $kind {
            $($(#[$field_doc])* pub $name: f32,)*
        }

        $(#[$doc])*
        #[cfg(not(feature = "fitting"))]
        pub const $table: $kind = $kind { $($name: $value,)* };

        $(#[$doc])*
        #[cfg(feature = "fitting")]
        pub static $table: super::table::Replaceable<$kind> = {
            thread_local!(static IN_USE: core::cell::Cell<&'static $kind> = const {
                core::cell::Cell::new(&$kind { $($name: $value,)* })
            });
            super::table::Replaceable(&IN_USE)
        };
    };
}

pub(super) use table;

/// Reads as the table that this thread has in use.
#[cfg(feature = "fitting")]
pub struct Replaceable<T: 'static>(
    pub(super) &'static std::thread::LocalKey<core::cell::Cell<&'static T>>,
);

#[cfg(feature = "fitting")]
impl<T> core::ops::Deref for Replaceable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.get()
    }
}
