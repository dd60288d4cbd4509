//! Tells listeners of collections, and of pools that a collection finds over their thresholds.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rjvm_runtime::gc_history::{self, Record, Sample};
use rjvm_runtime::{JResult, KnownField, KnownMethod, Reference, Thread, errors, known_fields, strings};

use super::memory::{self, MANAGERS, OLD, YOUNG};
use crate::lang::system::nanos_since_epoch;
use crate::table::{Rest, natives};
use crate::threads;

const COLLECTOR: &str = "com/sun/management/internal/GarbageCollectorExtImpl";
static INFO_BUILDER: KnownMethod =
    KnownMethod::new(COLLECTOR, "getGcInfoBuilder", "()Lcom/sun/management/internal/GcInfoBuilder;");
static NOTIFY: KnownMethod = KnownMethod::new(
    COLLECTOR,
    "createGCNotification",
    "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V",
);
static TRIGGER: KnownMethod =
    KnownMethod::new("sun/management/Sensor", "trigger", "(ILjava/lang/management/MemoryUsage;)V");
static CLEAR: KnownMethod = KnownMethod::new("sun/management/Sensor", "clear", "()V");

known_fields! { "sun/management/Sensor"; IS_ON: bool = "on"; }
known_fields! { "sun/management/MemoryPoolImpl";
    USAGE_THRESHOLD: i64 = "usageThreshold";
    USAGE_SENSOR: Reference = "usageSensor";
    COLLECTION_THRESHOLD: i64 = "collectionThreshold";
    COLLECTION_SENSOR: Reference = "gcSensor";
}

/// The number of the last collection before anyone listened.
static FIRST_LISTENED: OnceLock<u64> = OnceLock::new();
static HAS_COLLECTOR_LISTENERS: AtomicBool = AtomicBool::new(false);

natives! {
    // The thresholds and sensors are read from the bean.
    "sun/management/MemoryPoolImpl" {
        "setPoolUsageSensor" | "setPoolCollectionSensor" | "setUsageThreshold0" | "setCollectionThreshold0" => start,
    }
    "com/sun/management/internal/GarbageCollectorExtImpl" {
        "setNotificationEnabled" => |t: &mut Thread, _: Rest| {
            HAS_COLLECTOR_LISTENERS.store(true, Relaxed);
            start(t, Rest)
        },
    }
}

fn start(thread: &mut Thread, _: Rest) -> JResult<()> {
    if FIRST_LISTENED.set(gc_history::count()).is_err() {
        return Ok(());
    }
    threads::start_service("Notification Thread", serve)
        .map_err(|error| thread.throw(&errors::OUT_OF_MEMORY_ERROR, error))
}

fn serve(thread: &mut Thread) {
    let mut number = *FIRST_LISTENED.wait();
    loop {
        let record = gc_history::next_after(thread, number);
        number = record.number;
        thread.scoped(|thread| {
            // A listener that throws must not silence later notifications.
            if announce(thread, &record).is_err() {
                thread.take_exception();
            }
        });
    }
}

fn announce(thread: &mut Thread, record: &Record) -> JResult<()> {
    let manager = if record.is_full { OLD } else { YOUNG };
    for pool in 0..record.after.used().len() {
        let fullest = std::cmp::max_by_key(&record.before, &record.after, |sample| sample.used()[pool]);
        for sample in [fullest, &record.after] {
            sense(thread, pool, sample, (&USAGE_THRESHOLD, &USAGE_SENSOR), false)?;
        }
        if pool <= manager {
            sense(thread, pool, &record.after, (&COLLECTION_THRESHOLD, &COLLECTION_SENSOR), true)?;
        }
    }
    if HAS_COLLECTOR_LISTENERS.load(Relaxed) {
        notify_of_collection(thread, manager, record)?;
    }
    Ok(())
}

/// Unless it `repeats`, a sensor is triggered again only after the use has fallen below the threshold.
fn sense(
    thread: &mut Thread,
    pool: usize,
    sample: &Sample,
    (threshold, sensor): (&KnownField<i64>, &KnownField<Reference>),
    repeats: bool,
) -> JResult<()> {
    let Some(bean) = memory::pool_bean(thread, pool)? else { return Ok(()) };
    let Some(sensor) = sensor.handle(thread, bean) else { return Ok(()) };
    let is_over = (1..=sample.used()[pool] as i64).contains(&threshold.get(bean.get(thread)));
    let was_over = IS_ON.get(sensor.get(thread));
    if is_over && (repeats || !was_over) {
        let usage = memory::usage(thread, pool, sample)?;
        TRIGGER.call(thread, &[sensor.into(), 1.into(), usage.into()])?;
    } else if was_over && !is_over {
        CLEAR.call(thread, &[sensor.into()])?;
    }
    Ok(())
}

fn notify_of_collection(thread: &mut Thread, manager: usize, record: &Record) -> JResult<()> {
    let bean = memory::manager_bean(thread, manager)?;
    let builder = INFO_BUILDER.call(thread, &[bean.into()])?.handle();
    let info = thread.non_null(builder).and_then(|builder| memory::new_gc_info(thread, builder, record))?;
    let name = strings::new(thread, MANAGERS[manager])?;
    let action = strings::new(thread, if record.is_full { "end of major GC" } else { "end of minor GC" })?;
    let cause = strings::new(thread, if record.is_explicit { "System.gc()" } else { "Allocation Failure" })?;
    let time = (nanos_since_epoch() / 1_000_000) as i64;
    NOTIFY.call(thread, &[bean.into(), time.into(), name.into(), action.into(), cause.into(), info.into()]).map(drop)
}
