use rjvm_runtime::events::{self, Event};

use crate::report::is_jdk_class;

pub type Listener = Box<dyn Fn(ClassEvent) + Send + Sync>;

/// A step in a class's life. See [`Builder::on_event`](crate::Builder::on_event).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassEvent {
    /// As `Class.getName` has it.
    pub class: String,
    /// A number that is the defining loader's alone. The bootstrap loader's is 0.
    pub loader: u64,
    /// Whether the class library or the VM supplied the class.
    pub is_library: bool,
    pub step: Step,
}

/// The steps that `-verbose:class` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    Loaded {
        source: String,
    },
    Linked,
    /// The static initializer is about to run.
    Initializing {
        cause: String,
    },
    Unloaded,
}

pub fn subscribe(listener: Listener) {
    events::subscribe(Box::new(move |_, event| {
        let (class, step) = match *event {
            Event::Loaded { class, source } => (class, Step::Loaded { source: source.into() }),
            Event::Linked { class } => (class, Step::Linked),
            Event::Initializing { class, cause } => (class, Step::Initializing { cause: cause.to_string() }),
            Event::Unloaded { class } => (class, Step::Unloaded),
            _ => return,
        };
        listener(ClassEvent {
            class: class.to_string(),
            loader: class.loader().number,
            is_library: is_jdk_class(class),
            step,
        });
    }));
}
