//! Who may use a file: its owner, group, mode and access list.

use std::fs::File;
use std::io;
use std::path::Path;

/// Makes a new file with the user's usual permissions. One that `replaces` another is private until
/// [`hand_over`], since the old file may be.
pub(super) fn create(path: &Path, replaces: bool) -> io::Result<File> {
    let mut options = File::options();
    if replaces {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}

/// Gives `new` to everyone who has `old`. Returns whether it can now take the old file's place with
/// nobody the better or the worse off.
#[cfg(unix)]
pub(super) fn hand_over(old: &File, new: &File) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    let Ok(wanted) = old.metadata() else { return false };
    let owners = |metadata: &std::fs::Metadata| (metadata.uid(), metadata.gid());
    // Any of these calls may be refused or missing, so the result is what counts.
    let _ = fchown(new, Some(wanted.uid()), Some(wanted.gid()));
    if wanted.nlink() > 1 || !new.metadata().is_ok_and(|got| owners(&got) == owners(&wanted)) {
        return false;
    }
    if copy_attributes(old, new).is_err() {
        return false;
    }
    let _ = new.set_permissions(wanted.permissions());
    new.metadata().is_ok_and(|got| got.mode() == wanted.mode())
}

/// Linux keeps access lists among the extended attributes.
#[cfg(unix)]
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    // A file system that cannot list them has none.
    let names = |file: &File| file.list_xattr().into_iter().flatten();
    for name in names(old).chain(names(new)) {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    Ok(())
}

/// On Windows the new file gets its folder's access list, as most files there have.
#[cfg(not(unix))]
pub(super) fn hand_over(_old: &File, _new: &File) -> bool {
    true
}
