//! The exceptions and errors that the VM throws.

use crate::KnownClass;

macro_rules! in_java_lang {
    ($($constant:ident = $name:ident,)*) => {
        $(pub static $constant: KnownClass = KnownClass::new(concat!("java/lang/", stringify!($name)));)*
    };
}

in_java_lang! {
    ABSTRACT_METHOD_ERROR = AbstractMethodError,
    ARITHMETIC_EXCEPTION = ArithmeticException,
    ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION = ArrayIndexOutOfBoundsException,
    ARRAY_STORE_EXCEPTION = ArrayStoreException,
    BOOTSTRAP_METHOD_ERROR = BootstrapMethodError,
    CLASS_CAST_EXCEPTION = ClassCastException,
    CLASS_CIRCULARITY_ERROR = ClassCircularityError,
    CLASS_FORMAT_ERROR = ClassFormatError,
    CLASS_NOT_FOUND_EXCEPTION = ClassNotFoundException,
    CLONE_NOT_SUPPORTED_EXCEPTION = CloneNotSupportedException,
    ERROR = Error,
    EXCEPTION_IN_INITIALIZER_ERROR = ExceptionInInitializerError,
    ILLEGAL_ACCESS_ERROR = IllegalAccessError,
    ILLEGAL_ACCESS_EXCEPTION = IllegalAccessException,
    ILLEGAL_ARGUMENT_EXCEPTION = IllegalArgumentException,
    ILLEGAL_MONITOR_STATE_EXCEPTION = IllegalMonitorStateException,
    ILLEGAL_STATE_EXCEPTION = IllegalStateException,
    ILLEGAL_THREAD_STATE_EXCEPTION = IllegalThreadStateException,
    INCOMPATIBLE_CLASS_CHANGE_ERROR = IncompatibleClassChangeError,
    INDEX_OUT_OF_BOUNDS_EXCEPTION = IndexOutOfBoundsException,
    INSTANTIATION_ERROR = InstantiationError,
    INSTANTIATION_EXCEPTION = InstantiationException,
    INTERNAL_ERROR = InternalError,
    INTERRUPTED_EXCEPTION = InterruptedException,
    LINKAGE_ERROR = LinkageError,
    NEGATIVE_ARRAY_SIZE_EXCEPTION = NegativeArraySizeException,
    NO_CLASS_DEF_FOUND_ERROR = NoClassDefFoundError,
    NO_SUCH_FIELD_ERROR = NoSuchFieldError,
    NO_SUCH_METHOD_ERROR = NoSuchMethodError,
    NULL_POINTER_EXCEPTION = NullPointerException,
    OUT_OF_MEMORY_ERROR = OutOfMemoryError,
    RUNTIME_EXCEPTION = RuntimeException,
    SECURITY_EXCEPTION = SecurityException,
    STACK_OVERFLOW_ERROR = StackOverflowError,
    STRING_INDEX_OUT_OF_BOUNDS_EXCEPTION = StringIndexOutOfBoundsException,
    UNSATISFIED_LINK_ERROR = UnsatisfiedLinkError,
    UNSUPPORTED_CLASS_VERSION_ERROR = UnsupportedClassVersionError,
    UNSUPPORTED_OPERATION_EXCEPTION = UnsupportedOperationException,
    VERIFY_ERROR = VerifyError,
    VIRTUAL_MACHINE_ERROR = VirtualMachineError,
}
