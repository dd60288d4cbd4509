//! The beans of memory, its pools and its collectors.

use std::sync::OnceLock;

use rjvm_runtime::gc_history::{self, Record, Sample};
use rjvm_runtime::global::{Global, Strength};
use rjvm_runtime::{
    Handle, JResult, KnownClass, KnownMethod, Reference, Thread, Value, heap, jdk, known_fields, settings, strings,
};

use super::uptime_millis;
use crate::table::{Rest, natives};

static POOL_BEAN: KnownClass = KnownClass::new("java/lang/management/MemoryPoolMXBean");
static MANAGER_BEAN: KnownClass = KnownClass::new("java/lang/management/MemoryManagerMXBean");
static USAGE: KnownClass = KnownClass::new("java/lang/management/MemoryUsage");
static NEW_USAGE: KnownMethod = KnownMethod::new("java/lang/management/MemoryUsage", "<init>", "(JJJJ)V");
static NEW_POOL: KnownMethod = KnownMethod::new("sun/management/MemoryPoolImpl", "<init>", "(Ljava/lang/String;ZJJ)V");
static NEW_MANAGER: KnownMethod =
    KnownMethod::new("sun/management/MemoryManagerImpl", "<init>", "(Ljava/lang/String;)V");
static NEW_COLLECTOR: KnownMethod =
    KnownMethod::new("sun/management/GarbageCollectorImpl", "<init>", "(Ljava/lang/String;)V");
/// In `jdk.management`, which may be missing.
static NEW_EXTENDED_COLLECTOR: KnownMethod =
    KnownMethod::new("com/sun/management/internal/GarbageCollectorExtImpl", "<init>", "(Ljava/lang/String;)V");
static NEW_GC_INFO: KnownMethod = KnownMethod::new(
    "com/sun/management/GcInfo",
    "<init>",
    "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
);

known_fields! { "sun/management/MemoryPoolImpl"; POOL_NAME: Reference = "name"; }
known_fields! { "sun/management/MemoryManagerImpl"; MANAGER_NAME: Reference = "name"; }

/// A pool's number is its place here, and in [`Sample::used`].
const POOLS: [&str; 3] = ["Eden Space", "Tenured Gen", "Metaspace"];
pub const YOUNG: usize = 0;
pub const OLD: usize = 1;
const METADATA: usize = 2;
/// Each has the number of the last pool that it manages.
pub const MANAGERS: [&str; 3] = ["Copy", "MarkSweepCompact", "Metaspace Manager"];
const MANAGED_POOLS: [&[usize]; 3] = [&[YOUNG], &[YOUNG, OLD], &[METADATA]];
/// A size that has no value, or a threshold that cannot be set.
const UNDEFINED: i64 = -1;

static POOL_BEANS: [OnceLock<Global>; 3] = [const { OnceLock::new() }; 3];
static MANAGER_BEANS: [OnceLock<Global>; 3] = [const { OnceLock::new() }; 3];

natives! {
    "sun/management/MemoryImpl" {
        "getMemoryPools0" => |t: &mut Thread| beans(t, &POOL_BEAN, 0..POOLS.len(), pool_bean),
        "getMemoryManagers0" => |t: &mut Thread| beans(t, &MANAGER_BEAN, 0..MANAGERS.len(), manager_bean),
        "getMemoryUsage0" => total_usage,
    }
    "sun/management/MemoryManagerImpl" {
        "getMemoryPools0" => |t: &mut Thread, this: Handle| {
            beans(t, &POOL_BEAN, MANAGED_POOLS[manager_of(t, this)].iter().copied(), pool_bean)
        },
    }
    "sun/management/MemoryPoolImpl" {
        "getMemoryManagers0" => |t: &mut Thread, this: Handle| {
            let pool = pool_of(t, this);
            beans(t, &MANAGER_BEAN, (0..MANAGERS.len()).filter(|&it| MANAGED_POOLS[it].contains(&pool)), manager_bean)
        },
        "getUsage0" => |t: &mut Thread, this: Handle| usage(t, pool_of(t, this), &Sample::now()),
        "getPeakUsage0" => peak_usage,
        "resetPeakUsage0" => |t: &mut Thread, this: Handle| gc_history::reset_peak(pool_of(t, this)),
        "getCollectionUsage0" => collection_usage,
    }
    "sun/management/GarbageCollectorImpl" {
        "getCollectionCount" => |t: &mut Thread, this: Handle| last_collection(t, this).map_or(0, |last| last.index as i64),
        "getCollectionTime" => |t: &mut Thread, this: Handle| {
            let all = heap().statistics();
            if manager_of(t, this) == OLD { all.full_time } else { all.young_time }.as_millis() as i64
        },
    }
    "com/sun/management/internal/GcInfoBuilder" {
        "getNumGcExtAttributes" | "fillGcAttributeInfo" => |_: &mut Thread, _: Rest| 0,
        "getLastGcInfo0" => |t: &mut Thread, this: Handle, collector: Handle, _: Rest| {
            last_collection(t, collector).map(|last| new_gc_info(t, this, &last))
        },
    }
}

pub fn pool_of(thread: &Thread, bean: Handle) -> usize {
    place_in(&POOLS, POOL_NAME.get(bean.get(thread)))
}

fn manager_of(thread: &Thread, bean: Handle) -> usize {
    place_in(&MANAGERS, MANAGER_NAME.get(bean.get(thread)))
}

fn place_in(names: &[&str], name: Option<rjvm_runtime::Obj>) -> usize {
    let name = name.map(strings::to_string).unwrap_or_default();
    names.iter().position(|&known| known == name).unwrap_or(METADATA)
}

fn last_collection(thread: &Thread, collector: Handle) -> Option<Record> {
    gc_history::last(manager_of(thread, collector) == OLD)
}

fn beans(
    thread: &mut Thread,
    class: &KnownClass,
    numbers: impl Iterator<Item = usize>,
    bean: fn(&mut Thread, usize) -> JResult<Option<Handle>>,
) -> JResult<Handle> {
    let class = class.get(thread)?;
    thread.new_array_of(class, Vec::from_iter(numbers), bean)
}

/// The bean in `cell`, which is constructed from its name and `more` the first time.
fn only_bean(
    thread: &mut Thread,
    cell: &OnceLock<Global>,
    constructor: &KnownMethod,
    name: &str,
    more: &[Value],
) -> JResult<Option<Handle>> {
    if cell.get().is_none() {
        let arguments = [&[strings::new(thread, name)?.into()], more].concat();
        let bean = constructor.construct(thread, &arguments)?;
        cell.get_or_init(|| Global::new(bean.get(thread), Strength::Strong));
    }
    Ok(cell.get().and_then(|bean| bean.handle(thread)))
}

pub fn pool_bean(thread: &mut Thread, pool: usize) -> JResult<Option<Handle>> {
    let threshold = |is_supported| Value::Long(if is_supported { 0 } else { UNDEFINED });
    let more = [(pool != METADATA).into(), threshold(pool != YOUNG), threshold(pool != METADATA)];
    only_bean(thread, &POOL_BEANS[pool], &NEW_POOL, POOLS[pool], &more)
}

pub fn manager_bean(thread: &mut Thread, manager: usize) -> JResult<Option<Handle>> {
    let is_extended = rjvm_loader::find_boot_class(thread, b"com/sun/management/GcInfo")?.is_some();
    let constructor = match manager {
        METADATA => &NEW_MANAGER,
        _ if is_extended => &NEW_EXTENDED_COLLECTOR,
        _ => &NEW_COLLECTOR,
    };
    only_bean(thread, &MANAGER_BEANS[manager], constructor, MANAGERS[manager], &[])
}

fn new_usage(thread: &mut Thread, initial: i64, used: usize, committed: usize, max: Option<usize>) -> JResult<Handle> {
    let committed = committed.max(used);
    let max = max.map_or(UNDEFINED, |max| max.max(committed) as i64);
    NEW_USAGE.construct(thread, &[initial, used as i64, committed as i64, max].map(Value::Long))
}

pub fn usage(thread: &mut Thread, pool: usize, sample: &Sample) -> JResult<Handle> {
    usage_with(thread, pool, sample, sample.used()[pool])
}

/// The two spaces of the heap share one limit, which the old one may use up.
fn usage_with(thread: &mut Thread, pool: usize, sample: &Sample, used: usize) -> JResult<Handle> {
    let (committed, max) = match pool {
        YOUNG => (sample.heap.young_capacity, None),
        OLD => (sample.heap.old_capacity, Some(sample.heap.max)),
        _ => (sample.metadata, Some(settings().max_metadata_size).filter(|&max| max != usize::MAX)),
    };
    new_usage(thread, UNDEFINED, used, committed, max)
}

fn total_usage(thread: &mut Thread, _: Handle, is_heap: bool) -> JResult<Handle> {
    let now @ Sample { heap, .. } = Sample::now();
    if !is_heap {
        return usage(thread, METADATA, &now);
    }
    new_usage(
        thread,
        heap.initial as i64,
        heap.young_used + heap.old_used,
        heap.young_capacity + heap.old_capacity,
        Some(heap.max),
    )
}

fn peak_usage(thread: &mut Thread, bean: Handle) -> JResult<Handle> {
    let (pool, now) = (pool_of(thread, bean), Sample::now());
    usage_with(thread, pool, &now, gc_history::peak(pool).max(now.used()[pool]))
}

fn collection_usage(thread: &mut Thread, bean: Handle) -> Option<JResult<Handle>> {
    let pool = Some(pool_of(thread, bean)).filter(|&pool| pool != METADATA)?;
    let collections = [gc_history::last(true), gc_history::last(false).filter(|_| pool == YOUNG)];
    Some(match collections.into_iter().flatten().max_by_key(|record| record.number) {
        Some(last) => usage(thread, pool, &last.after),
        None => usage_with(thread, pool, &Sample::now(), 0),
    })
}

pub fn new_gc_info(thread: &mut Thread, builder: Handle, record: &Record) -> JResult<Handle> {
    let class = USAGE.get(thread)?;
    let mut usages = |sample| thread.new_array_of(class, 0..POOLS.len(), |t, pool| usage(t, pool, sample).map(Some));
    let (before, after) = (usages(&record.before)?, usages(&record.after)?);
    let extras = thread.new_array(jdk::OBJECT.core().array_class(), 0)?;
    let [start, end] = [record.before, record.after].map(|sample| Value::Long(uptime_millis(sample.time)));
    NEW_GC_INFO.construct(
        thread,
        &[builder.into(), (record.index as i64).into(), start, end, before.into(), after.into(), extras.into()],
    )
}
