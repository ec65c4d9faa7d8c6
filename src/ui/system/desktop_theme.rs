//! Light or dark on Linux, where the window system does not say and the desktop portal does.

use eframe::egui::{self, Theme};
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::{OwnedValue, Value};

const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

pub(in crate::ui) fn follow(ctx: egui::Context) {
    // With no portal there is nothing to follow, and the window stays light.
    std::thread::spawn(move || watch(&ctx));
}

fn watch(ctx: &egui::Context) -> zbus::Result<()> {
    let apply = |scheme: OwnedValue| {
        let theme = if prefers_dark(&scheme) { Theme::Dark } else { Theme::Light };
        ctx.options_mut(|options| options.fallback_theme = theme);
        ctx.request_repaint();
    };
    let name = "org.freedesktop.portal.Desktop";
    let path = "/org/freedesktop/portal/desktop";
    let settings = Proxy::new(&Connection::session()?, name, path, "org.freedesktop.portal.Settings")?;
    apply(settings.call("Read", &SETTING)?);
    for signal in settings.receive_signal_with_args("SettingChanged", &[(0, SETTING.0), (1, SETTING.1)])? {
        let (_, _, scheme): (String, String, OwnedValue) = signal.body().deserialize()?;
        apply(scheme);
    }
    Ok(())
}

/// Portals wrap the number in one variant or in two.
fn prefers_dark(scheme: &Value) -> bool {
    match scheme {
        Value::Value(inner) => prefers_dark(inner),
        other => *other == Value::U32(1),
    }
}
