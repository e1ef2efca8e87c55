//! Keeps two runs from updating one file or folder at the same time.
//!
//! An atomic write replaces its file, so the lock is on a hidden file beside it. The system frees
//! the lock when its process ends, so a lock file that a killed run left behind blocks nobody.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::input_error::{Cause, InputError};
use super::real_path::{is_device, real_path};

/// Together, a wait of ten seconds.
const ATTEMPTS: usize = 500;
const PAUSE: Duration = Duration::from_millis(20);

/// The sole right to update a file or a folder, until it is dropped.
#[must_use = "the lock ends when it is dropped"]
pub(crate) struct Lock {
    /// `None` where no lock can be had, as in a read-only folder.
    held: Option<LockFile>,
}

struct LockFile {
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    /// Waits for another run that holds it, and refuses if that takes long. `path` need not exist;
    /// the folder that it will be in is made.
    pub(crate) fn take(path: &Path) -> Result<Self, InputError> {
        if is_device(path) {
            return Ok(Self { held: None });
        }
        let lock_path = lock_path(path);
        for _ in 0..ATTEMPTS {
            match try_lock(&lock_path) {
                Ok(file) => return Ok(Self { held: Some(file) }),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                // The run may turn out to write nothing. If it does write, that reports the fault.
                Err(TryLockError::Error(_)) => return Ok(Self { held: None }),
            }
        }
        Err(InputError::whole_file(path, Cause::Locked))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(LockFile { path, handle }) = &self.held {
            // In this order, or a run could lock the file just before it goes. Neither can fail in
            // a way that matters: a file that stays is harmless, and closing it unlocks it too.
            let _ = fs::remove_file(path);
            let _ = handle.as_file().unlock();
        }
    }
}

/// `.NAME.uia-lock` beside `NAME`.
fn lock_path(path: &Path) -> PathBuf {
    let real = real_path(path);
    let mut name = OsString::from(".");
    name.push(real.file_name().unwrap_or_default());
    name.push(".uia-lock");
    real.with_file_name(name)
}

fn try_lock(path: &Path) -> Result<LockFile, TryLockError> {
    let file = open(path)?;
    file.try_lock()?;
    let handle = Handle::from_file(file).map_err(TryLockError::Error)?;
    // The last holder may have removed the file since we opened it, and a third run made another.
    if Handle::from_path(path).is_ok_and(|current| current == handle) {
        Ok(LockFile { path: path.to_owned(), handle })
    } else {
        Err(TryLockError::WouldBlock)
    }
}

fn open(path: &Path) -> Result<File, TryLockError> {
    match create(path) {
        Ok(file) => Ok(file),
        // Another user's lock file can be locked without the right to write to it.
        Err(refusal) => match File::open(path) {
            Ok(file) => Ok(file),
            // Windows denies access to a file while it is being removed.
            Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => {
                Err(TryLockError::WouldBlock)
            }
            // It may have gone between the two tries.
            Err(_) => create(path).map_err(|_| TryLockError::Error(refusal)),
        },
    }
}

fn create(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}
