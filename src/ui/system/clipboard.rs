//! The clipboard.

use eframe::egui::{self, ColorImage};

use crate::editor::Clip;

#[derive(Default)]
pub(in crate::ui) struct Clipboard {
    large: x11::LargeClips,
}

impl Clipboard {
    pub(in crate::ui) fn copy(&mut self, clip: Clip, ctx: &egui::Context, frame: &eframe::Frame) -> Result<(), String> {
        if self.large.offer(&clip, frame)? {
            return Ok(());
        }
        match clip {
            Clip::Text(text) => ctx.copy_text(text),
            Clip::Image { width, rgba, .. } => {
                ctx.copy_image(ColorImage::from_rgba_premultiplied([width, rgba.len() / 4 / width], &rgba));
            }
        }
        Ok(())
    }

    /// Returns the clipboard's text if that is at hand. Otherwise it comes as the next frame's event.
    pub(in crate::ui) fn paste(&self, ctx: &egui::Context) -> Option<String> {
        let own = self.large.own_text();
        if own.is_none() {
            ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
        own
    }
}

/// egui's clipboard answers another program in one X11 request, which holds about 16 MiB at most.
/// Larger content must go in pieces, so it has an owner of its own.
#[cfg(target_os = "linux")]
mod x11 {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    use x11rb::protocol::xproto::ConnectionExt;

    use crate::editor::Clip;

    const LARGE_TEXT: usize = 4 << 20;

    #[derive(Default)]
    pub(super) struct LargeClips {
        owner: Option<x11_clipboard::Clipboard>,
        /// The text that was last offered. Pasting it here need not go through the X server.
        text: Option<String>,
    }

    impl LargeClips {
        /// Returns whether it has taken `clip`.
        pub(super) fn offer(&mut self, clip: &Clip, frame: &eframe::Frame) -> Result<bool, String> {
            self.text = None;
            let display = frame.display_handle().map(|handle| handle.as_raw());
            if !matches!(display, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_))) {
                return Ok(false);
            }
            let (target, bytes) = match clip {
                Clip::Text(text) if text.len() < LARGE_TEXT => return Ok(false),
                Clip::Text(text) => ("UTF8_STRING", self.text.insert(text.clone()).as_bytes().to_vec()),
                Clip::Image { png, .. } => ("image/png", png.clone()),
            };
            self.store(target, bytes).map_err(|error| format!("the clipboard did not take the copy: {error}"))?;
            Ok(true)
        }

        fn store(&mut self, target: &str, bytes: Vec<u8>) -> Result<(), x11_clipboard::error::Error> {
            let owner = match &mut self.owner {
                Some(owner) => owner,
                none => none.insert(x11_clipboard::Clipboard::new()?),
            };
            owner.store(owner.setter.atoms.clipboard, owner.setter.get_atom(target)?, bytes)
        }

        pub(super) fn own_text(&self) -> Option<String> {
            let setter = &self.owner.as_ref()?.setter;
            let present = setter.connection.get_selection_owner(setter.atoms.clipboard).ok()?.reply().ok()?;
            self.text.as_ref().filter(|_| present.owner == setter.window).cloned()
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod x11 {
    #[derive(Default)]
    pub(super) struct LargeClips;

    impl LargeClips {
        pub(super) fn offer(&mut self, _: &crate::editor::Clip, _: &eframe::Frame) -> Result<bool, String> {
            Ok(false)
        }

        pub(super) fn own_text(&self) -> Option<String> {
            None
        }
    }
}
