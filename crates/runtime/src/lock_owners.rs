//! Which lock a thread waits for, and who owns it. All of it needs the world stopped.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::jdk::thread as fields;
use crate::monitor::Queued;
use crate::thread::java::{self, Status};
use crate::{Class, Obj, Reference, Thread, ThreadState, known_fields};

known_fields! { "java/util/concurrent/locks/AbstractOwnableSynchronizer"; OWNER: Reference = "exclusiveOwnerThread"; }

/// The `Thread` that holds the object, if it is a `java.util.concurrent` lock.
pub fn synchronizer_owner(object: Obj<'_>) -> Option<Obj<'_>> {
    let is_synchronizer = |class: &Class| class.is_boot_class("java/util/concurrent/locks/AbstractOwnableSynchronizer");
    Class::of(object).superclasses().any(is_synchronizer).then(|| OWNER.get(object))?
}

/// The `Thread` that holds each monitor.
pub struct Owners<'t>(FxHashMap<u32, Obj<'t>>);

/// What a thread is waiting for.
pub struct Wait<'t> {
    pub lock: Obj<'t>,
    pub owner: Option<Obj<'t>>,
    /// None when parked.
    pub monitor: Option<Queued>,
}

impl<'t> Owners<'t> {
    pub fn new(viewer: &'t Thread, all: &[Arc<ThreadState>]) -> Self {
        let owned = all.iter().flat_map(|state| {
            let locks = state.locks.entered(viewer).into_iter().filter(|&lock| state.locks.owns(lock));
            locks.filter_map(|lock| Some((lock.bits(), state.java_thread_seen_by(viewer)?)))
        });
        Self(owned.collect())
    }

    pub fn wait_of(&self, viewer: &'t Thread, state: &ThreadState) -> Option<Wait<'t>> {
        if let Some((lock, queued)) = state.locks.awaited(viewer) {
            return Some(Wait { lock, owner: self.0.get(&lock.bits()).copied(), monitor: Some(queued) });
        }
        let object = state.java_thread_seen_by(viewer)?;
        let is_parked = [Status::Parked as i32, Status::TimedParked as i32].contains(&java::status_of(object));
        let lock = (is_parked && fields::PARK_BLOCKER.exists(object)).then(|| fields::PARK_BLOCKER.get(object))??;
        Some(Wait { lock, owner: synchronizer_owner(lock), monitor: None })
    }
}
