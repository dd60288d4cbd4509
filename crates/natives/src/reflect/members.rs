//! `Method`, `Constructor`, `Field` and their kin, to and from the members that they stand for.

use rjvm_classfile::{AccessFlags, Attributes, FieldType, RecordComponent, names};
use rjvm_loader::{load_referenced_class, load_type};
use rjvm_runtime::{
    Class, Field, Handle, JResult, KnownClass, KnownField, KnownMethod, Method, Obj, Reference, Thread, Traits, errors,
    jdk, known_fields, strings,
};

use crate::table::natives;

static METHOD: KnownClass = KnownClass::new("java/lang/reflect/Method");
static CONSTRUCTOR: KnownClass = KnownClass::new("java/lang/reflect/Constructor");
static FIELD: KnownClass = KnownClass::new("java/lang/reflect/Field");
static RECORD_COMPONENT: KnownClass = KnownClass::new("java/lang/reflect/RecordComponent");
static PARAMETER: KnownClass = KnownClass::new("java/lang/reflect/Parameter");
static NEW_PARAMETER: KnownMethod =
    KnownMethod::new("java/lang/reflect/Parameter", "<init>", "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V");

pub(crate) const ANNOTATIONS: &str = "RuntimeVisibleAnnotations";
pub(crate) const TYPE_ANNOTATIONS: &str = "RuntimeVisibleTypeAnnotations";

/// The fields that each of these classes declares for itself.
struct CommonFields {
    class: KnownField<Reference>,
    signature: KnownField<Reference>,
    annotations: KnownField<Reference>,
    name: KnownField<Reference>,
    slot: KnownField<i32>,
    modifiers: KnownField<i32>,
    value_type: KnownField<Reference>,
    parameter_types: KnownField<Reference>,
    exception_types: KnownField<Reference>,
    parameter_annotations: KnownField<Reference>,
}

static OF_METHOD: CommonFields = CommonFields::new("java/lang/reflect/Method", "returnType");
static OF_CONSTRUCTOR: CommonFields = CommonFields::new("java/lang/reflect/Constructor", "");
static OF_FIELD: CommonFields = CommonFields::new("java/lang/reflect/Field", "type");
static OF_COMPONENT: CommonFields = CommonFields::new("java/lang/reflect/RecordComponent", "type");
known_fields! { "java/lang/reflect/Method"; ANNOTATION_DEFAULT: Reference = "annotationDefault"; }
known_fields! { "java/lang/reflect/Field"; TRUSTED_FINAL: bool = "trustedFinal"; }
known_fields! { "java/lang/reflect/RecordComponent";
    ACCESSOR: Reference = "accessor";
    COMPONENT_TYPE_ANNOTATIONS: Reference = "typeAnnotations";
}

natives! {
    "java/lang/Class" {
        "getDeclaredFields0" => declared_fields,
        "getDeclaredMethods0" => |t: &mut Thread, class: &'static Class, only_public: bool| {
            declared_executables(t, class, only_public, false)
        },
        "getDeclaredConstructors0" => |t: &mut Thread, class: &'static Class, only_public: bool| {
            declared_executables(t, class, only_public, true)
        },
        "getRecordComponents0" => record_components,
    }
    "java/lang/reflect/Executable" {
        "getParameters0" => parameters,
        "getTypeAnnotationBytes0" => |t: &mut Thread, this: Handle| {
            let method = method_in(t, this)?;
            attribute_bytes(t, method.attributes(), TYPE_ANNOTATIONS)
        },
    }
    "java/lang/reflect/Field" {
        "getTypeAnnotationBytes0" => |t: &mut Thread, this: Handle| {
            let field = t.non_null(field_of(this.get(t)))?;
            attribute_bytes(t, field.attributes(), TYPE_ANNOTATIONS)
        },
    }
}

impl CommonFields {
    const fn new(class: &'static str, value_type: &'static str) -> Self {
        CommonFields {
            class: KnownField::new(class, "clazz"),
            signature: KnownField::new(class, "signature"),
            annotations: KnownField::new(class, "annotations"),
            name: KnownField::new(class, "name"),
            slot: KnownField::new(class, "slot"),
            modifiers: KnownField::new(class, "modifiers"),
            value_type: KnownField::new(class, value_type),
            parameter_types: KnownField::new(class, "parameterTypes"),
            exception_types: KnownField::new(class, "exceptionTypes"),
            parameter_annotations: KnownField::new(class, "parameterAnnotations"),
        }
    }

    fn of_executable(object: Obj) -> &'static Self {
        if METHOD.is(Class::of(object)) { &OF_METHOD } else { &OF_CONSTRUCTOR }
    }

    fn locate(&self, object: Obj) -> Option<(&'static Class, usize)> {
        Some((Class::of_mirror(self.class.get(object)?)?, self.slot.get(object) as usize))
    }

    fn new_object(
        &self,
        thread: &mut Thread,
        kind: &KnownClass,
        class: &'static Class,
        attributes: Attributes,
    ) -> JResult<Handle> {
        let kind = kind.initialized(thread)?;
        let (object, mirror) = (thread.new_instance(kind)?, class.mirror(thread)?);
        self.class.set_handle(thread, object, mirror);
        let signature = optional_string(thread, attributes.signature())?;
        self.signature.set_handle(thread, object, signature);
        copy_attribute(thread, object, &self.annotations, attributes, ANNOTATIONS).map(|()| object)
    }

    fn set_name_and_type(
        &self,
        thread: &mut Thread,
        object: Handle,
        class: &'static Class,
        (name, value_type): (&[u8], FieldType),
    ) -> JResult<()> {
        let name = strings::intern_mutf8(thread, name)?;
        self.name.set_handle(thread, object, name);
        let mirror = load_type(thread, class.loader(), value_type)?.mirror(thread)?;
        self.value_type.set_handle(thread, object, mirror);
        Ok(())
    }

    fn set_slot(&self, object: Obj, index: usize, flags: AccessFlags) {
        self.slot.set(object, index as i32);
        self.modifiers.set(object, flags.bits().into());
    }
}

/// The method behind a `Method` or `Constructor`. It is good while the object is reachable.
pub fn method_of(object: Obj) -> Option<&'static Method> {
    let is_executable = METHOD.is(Class::of(object)) || CONSTRUCTOR.is(Class::of(object));
    let (class, slot) = is_executable.then(|| CommonFields::of_executable(object).locate(object))??;
    class.methods.get(slot)
}

pub(super) fn method_in(thread: &mut Thread, executable: Handle) -> JResult<&'static Method> {
    thread.non_null(method_of(executable.get(thread)))
}

/// The field behind a `Field`. It is good while the object is reachable.
pub fn field_of(object: Obj) -> Option<&'static Field> {
    let (class, slot) = FIELD.is(Class::of(object)).then(|| OF_FIELD.locate(object))??;
    class.fields().get(slot)
}

/// The parameter classes of a `Method` or `Constructor`, which are loaded already.
pub(super) fn parameter_types(executable: Obj<'_>) -> impl Iterator<Item = &'static Class> {
    let mirrors = CommonFields::of_executable(executable).parameter_types.get(executable);
    let mirrors = mirrors.and_then(Obj::as_reference_array).into_iter().flat_map(|mirrors| mirrors.iter());
    mirrors.filter_map(|mirror| Class::of_mirror(mirror?))
}

/// A new `Method` or `Constructor`.
pub fn new_executable(thread: &mut Thread, method: &'static Method) -> JResult<Handle> {
    let (class, attributes) = (method.class(), method.attributes());
    let (kind, fields) = if method.is_constructor() { (&CONSTRUCTOR, &OF_CONSTRUCTOR) } else { (&METHOD, &OF_METHOD) };
    thread.scoped_keeping(|thread| {
        let object = fields.new_object(thread, kind, class, attributes)?;
        fields.set_slot(object.get(thread), method.index(), method.flags);
        let parameters = method.signature().params().map(|it| load_type(thread, class.loader(), it));
        let parameters = parameters.collect::<JResult<Vec<_>>>()?;
        let parameters = class_array(thread, parameters)?;
        fields.parameter_types.set_handle(thread, object, parameters);
        if !method.is_constructor() {
            fields.set_name_and_type(thread, object, class, (method.name(), method.signature().result()))?;
            copy_attribute(thread, object, &ANNOTATION_DEFAULT, attributes, "AnnotationDefault")?;
        }
        let exceptions = attributes.exceptions().filter_map(|index| class.pool.class_name(index));
        let exceptions = exceptions.map(|name| load_referenced_class(thread, class.loader(), name));
        let exceptions = exceptions.collect::<JResult<Vec<_>>>()?;
        let exceptions = class_array(thread, exceptions)?;
        fields.exception_types.set_handle(thread, object, exceptions);
        copy_attribute(
            thread,
            object,
            &fields.parameter_annotations,
            attributes,
            "RuntimeVisibleParameterAnnotations",
        )?;
        Ok(object)
    })
}

/// A new `Field`.
pub fn new_field(thread: &mut Thread, field: &'static Field) -> JResult<Handle> {
    thread.scoped_keeping(|thread| {
        let object = OF_FIELD.new_object(thread, &FIELD, field.class(), field.attributes())?;
        OF_FIELD.set_slot(object.get(thread), field.index(), field.flags);
        TRUSTED_FINAL.set(object.get(thread), field.is_trusted_final());
        let name_and_type = (field.name(), FieldType::new(field.descriptor()));
        OF_FIELD.set_name_and_type(thread, object, field.class(), name_and_type).map(|()| object)
    })
}

fn new_record_component(thread: &mut Thread, class: &'static Class, component: RecordComponent) -> JResult<Handle> {
    let object = OF_COMPONENT.new_object(thread, &RECORD_COMPONENT, class, component.attributes)?;
    OF_COMPONENT.set_name_and_type(thread, object, class, (component.name, FieldType::new(component.descriptor)))?;
    let accessor = class.declared_method(component.name, &[b"()", component.descriptor].concat());
    let accessor = accessor.map(|method| new_executable(thread, method)).transpose()?;
    ACCESSOR.set_handle(thread, object, accessor);
    copy_attribute(thread, object, &COMPONENT_TYPE_ANNOTATIONS, component.attributes, TYPE_ANNOTATIONS).map(|()| object)
}

/// A new `Class[]`.
pub fn class_array(thread: &mut Thread, classes: Vec<&'static Class>) -> JResult<Handle> {
    thread.new_array_of(jdk::CLASS.core(), classes, |thread, class| class.mirror(thread).map(Some))
}

pub(crate) fn optional_string(thread: &mut Thread, text: Option<&[u8]>) -> JResult<Option<Handle>> {
    text.map(|text| strings::from_mutf8(thread, text)).transpose()
}

pub(crate) fn attribute_bytes(thread: &mut Thread, attributes: Attributes, name: &str) -> JResult<Option<Handle>> {
    attributes.find(name).map(|bytes| thread.new_primitive_array(bytes)).transpose()
}

fn copy_attribute(
    thread: &mut Thread,
    object: Handle,
    field: &KnownField<Reference>,
    attributes: Attributes,
    name: &str,
) -> JResult<()> {
    attribute_bytes(thread, attributes, name).map(|bytes| field.set_handle(thread, object, bytes))
}

fn declared_fields(thread: &mut Thread, class: &'static Class, only_public: bool) -> JResult<Handle> {
    rjvm_linker::link(thread, class)?;
    let fields = class.fields().iter().filter(|field| !only_public || field.flags.contains(AccessFlags::PUBLIC));
    let kind = FIELD.get(thread)?;
    thread.new_array_of(kind, Vec::from_iter(fields), |thread, field| new_field(thread, field).map(Some))
}

fn declared_executables(
    thread: &mut Thread,
    class: &'static Class,
    only_public: bool,
    constructors: bool,
) -> JResult<Handle> {
    rjvm_linker::link(thread, class)?;
    let methods = class.methods.iter().filter(|method| {
        (!only_public || method.flags.contains(AccessFlags::PUBLIC))
            && method.is_constructor() == constructors
            && method.name() != names::CLINIT
            && !method.has(Traits::INTERNAL)
    });
    let kind = if constructors { &CONSTRUCTOR } else { &METHOD }.get(thread)?;
    thread.new_array_of(kind, Vec::from_iter(methods), |thread, method| new_executable(thread, method).map(Some))
}

fn record_components(thread: &mut Thread, class: &'static Class) -> JResult<Option<Handle>> {
    let Some(components) = class.attributes().record_components() else { return Ok(None) };
    let make = |thread: &mut Thread, component| new_record_component(thread, class, component).map(Some);
    let kind = RECORD_COMPONENT.get(thread)?;
    thread.new_array_of(kind, Vec::from_iter(components), make).map(Some)
}

fn parameters(thread: &mut Thread, executable: Handle) -> JResult<Option<Handle>> {
    let method = method_in(thread, executable)?;
    let Some(entries) = method.attributes().method_parameters() else { return Ok(None) };
    let (kind, pool) = (PARAMETER.get(thread)?, method.class().pool);
    let array = thread.new_array_of(kind, Vec::from_iter(entries.zip(0i32..)), |thread, (entry, position)| {
        let name =
            entry.name.map(|index| super::constant_pool::entry(thread, pool, index.0.into(), |it| pool.utf8(it)));
        let name = optional_string(thread, name.transpose()?)?;
        let arguments = [name.into(), entry.flags.into(), executable.into(), position.into()];
        NEW_PARAMETER.construct(thread, &arguments).map(Some)
    });
    array.map(Some)
}

pub(super) fn throw_illegal_argument(thread: &mut Thread, message: impl std::fmt::Display) -> rjvm_runtime::Thrown {
    thread.throw(&errors::ILLEGAL_ARGUMENT_EXCEPTION, message)
}
