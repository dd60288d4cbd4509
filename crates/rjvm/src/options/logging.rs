//! `-Xlog[:selections[:output[:decorators[:options]]]]`, as far as it selects life-cycle lines.

use super::vm_options::Trace;

/// Applies what follows `-Xlog:`. Returns false if it turns on a log that rjvm does not keep.
pub fn apply(specification: &str, trace: &mut Trace) -> bool {
    let mut fields = specification.split(':');
    let selections = fields.next().filter(|selections| !selections.is_empty()).unwrap_or("all");
    match selections {
        "disable" => *trace = Trace::default(),
        "async" => {}
        _ => return select(selections, fields.next().unwrap_or_default(), trace),
    }
    true
}

fn select(selections: &str, output: &str, trace: &mut Trace) -> bool {
    let mut is_kept = true;
    for selection in selections.split(',') {
        let (tags, level) = selection.split_once('=').unwrap_or((selection, "info"));
        let enabled = !matches!(level, "off" | "warning" | "error");
        match tags.trim_end_matches('*') {
            "class+load" => trace.load = enabled,
            "class+link" => trace.link = enabled,
            "class+init" => trace.init = enabled,
            "class+unload" => trace.unload = enabled,
            "class" | "all" => [trace.load, trace.link, trace.init, trace.unload] = [enabled; 4],
            _ => {
                is_kept &= !enabled;
                continue;
            }
        }
        if enabled {
            trace.output = match output {
                "" | "stdout" => None,
                "stderr" => Some("/dev/stderr".into()),
                file => {
                    let file = file.strip_prefix("file=").unwrap_or(file).trim_matches('"');
                    Some(file.replace("%p", &std::process::id().to_string()).into())
                }
            };
        }
    }
    is_kept
}
