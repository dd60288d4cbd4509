//! Calling a native method's C function.

use rjvm_classfile::BasicType;
use rjvm_runtime::{Arguments, JResult, Method, NativeBinding, Thread};

use super::env::{Env, Object, is_float, value_from_native};
use super::references;
use crate::os::abi::Call;

/// Binds `method` to the C function at `address`, which has its JNI signature.
pub fn binding(method: &'static Method, address: usize) -> &'static NativeBinding {
    let arena = &method.class().owner().arena;
    let kinds = arena.keep_slice(&method.argument_types().collect::<smallvec::SmallVec<[_; 16]>>());
    arena.keep(NativeBinding { call, method, data: [address, kinds.as_ptr() as usize] })
}

fn call(thread: &mut Thread, binding: &'static NativeBinding, arguments: Arguments) -> JResult<u64> {
    let NativeBinding { method, data: [address, kinds], .. } = *binding;
    thread.check_native_stack()?;
    let mut call = Call::default();
    call.push(Env::of(thread).bits(), false);
    if method.is_static() {
        call.push(Object::of(Some(method.class().mirror(thread)?)).bits(), false);
    }
    // SAFETY: `binding` kept the type of each argument there.
    let kinds = unsafe { std::slice::from_raw_parts(kinds as *const BasicType, method.argument_count()) };
    for (index, &kind) in kinds.iter().enumerate() {
        let is_reference = kind == BasicType::Reference;
        call.push(
            if is_reference { Object::of(arguments.handle(index)).bits() } else { arguments.bits(index) },
            is_float(kind),
        );
    }
    // SAFETY: the arguments are those of the method's JNI signature.
    let result = references::with_own_frames(|| thread.blocking(|| unsafe { call.run(address) }));
    thread.check_exception()?;
    Ok(value_from_native(thread, method.result, result.bits(is_float(method.result))).to_bits(thread))
}
