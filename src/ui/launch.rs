use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::egui::IconData;
use resvg::{tiny_skia, usvg};

use super::system::geometry;
use super::{App, FileDialogs};
use crate::editor::Setup;

const APP_ID: &str = "gridwalk";

/// An editor for LETTERS and FatMouse and Cheese puzzles. For scripts, see gridwalk-cli
#[derive(Parser)]
#[command(name = APP_ID, version, after_help = "Examples:\n  gridwalk\n  gridwalk week-4.ron\n  gridwalk --play week-4.ron\n  gridwalk sample.txt")]
struct Args {
    /// A Gridwalk file, judge text or a table
    file: Option<PathBuf>,
    /// Begin in Play, with no answer on show
    #[arg(long)]
    play: bool,
}

pub fn main() -> ExitCode {
    let args = Args::try_parse().unwrap_or_else(|error| {
        show_box(&error.to_string());
        error.exit()
    });
    let Err(reason) = open_window(args) else { return ExitCode::SUCCESS };
    let message = format!("cannot open a window: {reason}\n\n{}", remedy());
    eprintln!("error: {message}");
    show_box(&crate::editor::sentence(message));
    ExitCode::FAILURE
}

/// On Windows the editor has no console, so what it prints is seen by nobody.
fn show_box(message: &str) {
    if cfg!(windows) {
        rfd::MessageDialog::new().set_title("Gridwalk").set_description(message).show();
    }
}

fn open_window(args: Args) -> Result<(), String> {
    check_system()?;
    let options = eframe::NativeOptions {
        viewport: geometry::first_window()
            .with_app_id(APP_ID)
            .with_title("Gridwalk")
            .with_icon(icon().unwrap_or_default()),
        window_builder: Some(Box::new(geometry::usable)),
        persist_window: false,
        // eframe would read the clipboard as soon as the key is pressed, ahead of a copy that is still to be made.
        clipboard_shortcuts: false,
        // The default menu of macOS quits without asking the window. Without it, Cmd+Q is the Quit command.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let setup = Setup {
        data_folder: eframe::storage_dir(APP_ID),
        file: args.file,
        plays: args.play,
        seed: format!("{:?}", std::time::SystemTime::now()),
    };
    let create = Box::new(|context: &eframe::CreationContext| {
        let app = App::new(&context.egui_ctx, setup, FileDialogs::native());
        #[cfg(target_os = "linux")]
        super::system::desktop_theme::follow(context.egui_ctx.clone());
        #[cfg(unix)]
        super::system::endings::guard(app.editor().keeper(), app.closer());
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    eframe::run_native(APP_ID, options, create).map_err(|error| {
        // The cause comes last, after the place in the library's source.
        error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
    })
}

fn icon() -> Option<IconData> {
    let tree = usvg::Tree::from_str(include_str!("../../assets/gridwalk.svg"), &usvg::Options::default()).ok()?;
    let size = tree.size().to_int_size();
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    Some(IconData { width: size.width(), height: size.height(), rgba: pixmap.take_demultiplied() })
}

/// Finds what the window system would report with a panic, or in its own terms.
#[cfg(target_os = "linux")]
fn check_system() -> Result<(), &'static str> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let on_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !on_wayland && !is_set("DISPLAY") {
        Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err("the library libxkbcommon is missing")
    } else if !on_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err("the library libxkbcommon-x11 is missing")
    } else {
        Ok(())
    }
}

#[cfg(not(target_os = "linux"))]
fn check_system() -> Result<(), &'static str> {
    Ok(())
}

fn remedy() -> &'static str {
    if cfg!(target_os = "linux") {
        "The editor needs a desktop session (over SSH, use ssh -X) and these libraries; on Debian or Ubuntu:\n  \
         sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libgl1 libgl1-mesa-dri\n\
         gridwalk-cli works without them."
    } else {
        "The editor needs a desktop session and a graphics driver with OpenGL. gridwalk-cli works without them."
    }
}
