//! Light or dark on Linux, where the window system does not say and the desktop portal does.

use eframe::egui::{self, Theme};
use futures_lite::StreamExt;
use zbus::{Connection, OwnedVariant, Proxy, Variant};

const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

pub(in crate::ui) fn follow(ctx: egui::Context) {
    // With no portal there is nothing to follow, and the window stays light.
    std::thread::spawn(move || zbus::block_on(watch(&ctx)));
}

async fn watch(ctx: &egui::Context) -> zbus::Result<()> {
    let apply = |scheme: OwnedVariant| {
        let theme = if prefers_dark(&scheme) { Theme::Dark } else { Theme::Light };
        ctx.options_mut(|options| options.fallback_theme = theme);
        ctx.request_repaint();
    };
    let name = "org.freedesktop.portal.Desktop";
    let path = "/org/freedesktop/portal/desktop";
    let settings = Proxy::new(&Connection::session().await?, name, path, "org.freedesktop.portal.Settings").await?;
    // It listens first, so that a change just after the reading is not missed.
    let mut changes = settings.receive_signal_with_args("SettingChanged", &[(0, SETTING.0), (1, SETTING.1)]).await?;
    apply(settings.call("Read", &SETTING).await?);
    while let Some(signal) = changes.next().await {
        let (_, _, scheme): (String, String, OwnedVariant) = signal.body().deserialize()?;
        apply(scheme);
    }
    Ok(())
}

/// Portals wrap the number in one variant or in two.
fn prefers_dark(scheme: &Variant) -> bool {
    match scheme {
        Variant::Variant(inner) => prefers_dark(inner),
        other => *other == Variant::U32(1),
    }
}
