//! Keeps the scripts on offer in step with a folder. It polls, which works on every file system.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tokio::task::block_in_place;

use super::{Failure, load, print};
use crate::service::kinds::{self, Candidate};
use crate::service::{Error, Service};

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// The scripts' names, and what shows that one has changed.
type Listing = BTreeMap<String, Stamp>;
type Stamp = (Option<SystemTime>, u64);

pub(in crate::cli) struct Folder {
    path: PathBuf,
    listing: Listing,
    files: BTreeMap<String, File>,
}

#[derive(Default)]
struct File {
    stamp: Stamp,
    /// The last version that loaded.
    good: Option<Candidate>,
    is_installed: bool,
}

impl Folder {
    pub(in crate::cli) fn open(path: PathBuf) -> Result<Self, Failure> {
        let listing = list(&path).map_err(Failure::to(format_args!("read {}", path.display())))?;
        Ok(Self { path, listing, files: BTreeMap::new() })
    }

    /// Never ends.
    pub(in crate::cli) async fn watch(mut self, service: Service) {
        let mut is_installed = true;
        loop {
            tokio::time::sleep(POLL_INTERVAL).await;
            let path = self.path.clone();
            // A folder that cannot be read just now has not lost its games.
            let Ok(Ok(listing)) = tokio::task::spawn_blocking(move || list(&path)).await else {
                continue;
            };
            // An editor saves in several steps, so a listing must be seen twice.
            if listing != self.listing {
                (self.listing, is_installed) = (listing, false);
            } else if !is_installed {
                let lines = self.install(&service).await;
                is_installed = lines.inspect(|lines| print(&lines.concat())).is_ok();
            }
        }
    }

    /// Installs what is new and withdraws what has gone, and gives a line about each.
    pub(in crate::cli) async fn install(
        &mut self,
        service: &Service,
    ) -> Result<Vec<String>, Error> {
        block_in_place(|| self.load_changed(service));
        let (mut lines, mut owners) = (Vec::new(), BTreeMap::new());
        let mut files: Vec<_> = self.files.iter_mut().collect();
        // A copy of a file does not take the kind from the one that has it.
        let offers = kinds::offers(service).await?;
        let is_served = |name: &String| offers.iter().any(|o| o.served_file.as_ref() == Some(name));
        files.sort_by_key(|(name, _)| !is_served(name));
        for (name, File { good, is_installed, .. }) in files {
            let Some(candidate) = good else { continue };
            let kind = candidate.kind.id.clone();
            let owner = *owners.entry(kind.clone()).or_insert(name);
            if owner != name {
                tracing::error!("{name:?} is not served, since {owner:?} has the kind `{kind}`");
            } else if !*is_installed {
                match kinds::install(service, candidate, true).await {
                    Ok(_) => lines.push(format!("serving {kind} from {name}\n")),
                    Err(Error::Invalid(cause)) => {
                        tracing::error!("{name:?} is not served: {cause}")
                    }
                    Err(error) => return Err(error),
                }
            }
            *is_installed = owner == name;
        }
        for offer in offers {
            let Some(name) = &offer.served_file else { continue };
            let is_only_broken = self.files.get(name).is_some_and(|file| file.good.is_none());
            if !is_only_broken && !self.serves(&offer.kind) {
                match kinds::withdraw(service, &offer.kind).await {
                    Ok(()) => lines.push(format!("no longer serving {}\n", offer.kind)),
                    Err(Error::Invalid(_) | Error::NoSuchScript(_)) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(lines)
    }

    fn serves(&self, kind: &str) -> bool {
        self.files.values().filter_map(|file| file.good.as_ref()).any(|good| good.kind.id == kind)
    }

    fn load_changed(&mut self, service: &Service) {
        self.files.retain(|name, _| self.listing.contains_key(name));
        for (name, stamp) in &self.listing {
            if self.files.get(name).is_some_and(|file| file.stamp == *stamp) {
                continue;
            }
            let file = self.files.entry(name.clone()).or_default();
            file.stamp = *stamp;
            match load(&self.path.join(name), service.games()) {
                Ok(candidate) => (file.good, file.is_installed) = (Some(candidate), false),
                Err(cause) => tracing::error!("a script is not taken up: {cause}"),
            }
        }
    }
}

/// Editors keep their own files under names that start with a dot.
fn list(folder: &Path) -> io::Result<Listing> {
    let stamped = |entry: std::fs::DirEntry| {
        let (name, file) = (entry.file_name().into_string().ok()?, entry.path().metadata().ok()?);
        let is_script = [".js", ".mjs"].iter().any(|end| name.to_ascii_lowercase().ends_with(end));
        (is_script && file.is_file() && !name.starts_with('.'))
            .then(|| (name, (file.modified().ok(), file.len())))
    };
    folder.read_dir()?.filter_map(|entry| entry.map(stamped).transpose()).collect()
}
