//! Reads and checks the call sites of `LambdaMetafactory`.

use rjvm_classfile::{AccessFlags, BasicType, Constant, CpIndex, InvokeKind, MemberRef, ReferenceKind};
use rjvm_runtime::{Class, JResult, Method, Thread, Traits, jdk};

use super::conversion::is_adaptable;
use super::lambda_class::{Implementation, Lambda};
use super::{Linked, Site};
use crate::resolve::{self, Invocation, Signature};

const FLAG_SERIALIZABLE: i32 = 1;
const FLAG_MARKERS: i32 = 2;
const FLAG_BRIDGES: i32 = 4;

/// What `altMetafactory` takes beyond `metafactory`.
#[derive(Default)]
struct Options<'a> {
    is_serializable: bool,
    markers: &'a [CpIndex],
    bridges: &'a [CpIndex],
}

pub(super) fn link_plain(thread: &mut Thread, site: &Site) -> Linked {
    if site.arguments.len() == 3 { link(thread, site, &Options::default()) } else { Ok(None) }
}

pub(super) fn link_with_options(thread: &mut Thread, site: &Site) -> Linked {
    read_options(site).map_or(Ok(None), |options| link(thread, site, &options))
}

fn read_options(site: &Site) -> Option<Options<'_>> {
    let integer = |index| if let Constant::Integer(value) = site.class.pool.get(index)? { Some(value) } else { None };
    let (&flags, mut rest) = site.arguments.get(3..)?.split_first()?;
    let flags = integer(flags)?;
    let mut list = |flag| {
        let count = if flags & flag == 0 { 0 } else { integer(*rest.split_off_first()?)? };
        rest.split_off(..usize::try_from(count).ok()?)
    };
    let (markers, bridges) = (list(FLAG_MARKERS)?, list(FLAG_BRIDGES)?);
    let is_regular = rest.is_empty() && markers.iter().all(|&marker| site.class.pool.class_name(marker).is_some());
    is_regular.then_some(Options { is_serializable: flags & FLAG_SERIALIZABLE != 0, markers, bridges })
}

fn link(thread: &mut Thread, site: &Site, options: &Options) -> Linked {
    match read(thread, site, options)? {
        Some(lambda) if is_well_typed(thread, &lambda)? => lambda.define(thread).map(Some),
        _ => Ok(None),
    }
}

/// Resolves the site's arguments, in the order of JVMS 5.4.3.6.
fn read(thread: &mut Thread, site: &Site, options: &Options) -> JResult<Option<Lambda>> {
    let (host, pool) = (site.class, site.class.pool);
    let handle = pool.method_handle(site.arguments[1]).and_then(|(kind, at)| Some((kind, at, pool.member_ref(at)?)));
    let bridges: Option<Vec<_>> = options.bridges.iter().map(|&bridge| pool.method_type(bridge)).collect();
    let (Some(erased), Some((kind, index, reference)), Some(instantiated), Some(bridges)) =
        (pool.method_type(site.arguments[0]), handle, pool.method_type(site.arguments[2]), bridges)
    else {
        return Ok(None);
    };
    // The lambda's class could not name a hidden host.
    if host.is_hidden() || site.name.starts_with(b"<") {
        return Ok(None);
    }
    let factory = Signature::resolve(thread, host, site.descriptor)?;
    let mut methods = vec![Signature::resolve(thread, host, erased)?];
    let Some(implementation) = read_implementation(thread, host, kind, index, reference)? else { return Ok(None) };
    let instantiated = Signature::resolve(thread, host, instantiated)?;

    let mut interfaces = vec![factory.result];
    for &marker in options.markers {
        let marker = resolve::class(thread, host, marker)?;
        interfaces.extend((!interfaces.contains(&marker)).then_some(marker));
    }
    for bridge in bridges {
        if methods.iter().any(|method| method.descriptor == bridge) {
            return Ok(None);
        }
        methods.push(Signature::resolve(thread, host, bridge)?);
    }
    let (serializable, is_serializable) = (jdk::SERIALIZABLE.core(), options.is_serializable);
    match (is_serializable, interfaces.iter().any(|interface| interface.extends(serializable))) {
        (true, false) => interfaces.push(serializable),
        // The library adds methods that refuse serialization.
        (false, true) => return Ok(None),
        _ => (),
    }
    Ok(Some(Lambda {
        host,
        name: site.name,
        factory,
        interfaces,
        methods,
        instantiated,
        implementation,
        is_serializable,
    }))
}

/// `None` for a method that a nestmate of `host` cannot simply call.
fn read_implementation(
    thread: &mut Thread,
    host: &'static Class,
    kind: ReferenceKind,
    index: CpIndex,
    reference: MemberRef<'static>,
) -> JResult<Option<Implementation>> {
    let invoke = match kind {
        ReferenceKind::InvokeVirtual => InvokeKind::Virtual,
        ReferenceKind::InvokeStatic => InvokeKind::Static,
        ReferenceKind::InvokeSpecial | ReferenceKind::NewInvokeSpecial => InvokeKind::Special,
        ReferenceKind::InvokeInterface => InvokeKind::Interface,
        _ => return Ok(None),
    };
    let method: &Method = match resolve::method(thread, host, index, invoke)? {
        Invocation::Static(method)
        | Invocation::Direct(method)
        | Invocation::Virtual(method)
        | Invocation::Interface { method, .. }
        | Invocation::SpecialInInterface { method, .. } => method,
        _ => return Ok(None),
    };
    let class = resolve::class(thread, host, reference.class)?;
    let is_protected = method.flags.contains(AccessFlags::PROTECTED) && !class.is_array();
    let invoke = match kind {
        _ if method.has(Traits::SIGNATURE_POLYMORPHIC) => return Ok(None),
        _ if is_protected && !host.is_same_package(method.class()) => return Ok(None),
        ReferenceKind::InvokeSpecial if class != host || !method.is_private() => return Ok(None),
        // Before nests, this is how compilers named a private method.
        ReferenceKind::InvokeSpecial if host.is_interface() => InvokeKind::Interface,
        ReferenceKind::InvokeSpecial => InvokeKind::Virtual,
        _ => invoke,
    };
    let mut signature = Signature::resolve(thread, host, reference.descriptor)?;
    match kind {
        ReferenceKind::InvokeStatic => (),
        ReferenceKind::NewInvokeSpecial => signature.result = class,
        _ => signature.params.insert(0, class),
    }
    Ok(Some(Implementation { kind, invoke, reference, class, method, signature }))
}

/// The linkage invariants of `LambdaMetafactory`. The generated class is not verified, so its safety rests on these.
fn is_well_typed(thread: &mut Thread, lambda: &Lambda) -> JResult<bool> {
    let Lambda { factory, instantiated, implementation, .. } = lambda;
    let (target, arity) = (&implementation.signature, instantiated.params.len());
    if target.params.len() != factory.params.len() + arity
        || lambda.methods.iter().any(|method| method.params.len() != arity)
        || lambda.interfaces.iter().any(|interface| !interface.is_interface())
    {
        return Ok(false);
    }
    let mut fits = true;
    let given = factory.params.iter().chain(&instantiated.params);
    for (index, (&given, &wanted)) in given.zip(&target.params).enumerate() {
        fits &= match index {
            0 if implementation.has_receiver() => given.is_subtype_of(wanted),
            _ if index < factory.params.len() => given == wanted,
            _ => is_adaptable(thread, given, wanted, false)?,
        };
    }
    fits &= instantiated.result.basic_type == BasicType::Void
        || is_adaptable(thread, target.result, instantiated.result, true)?;
    for method in &lambda.methods {
        fits &= instantiated.params.iter().zip(&method.params).all(|(exact, erased)| exact.is_subtype_of(erased));
        fits &= is_adaptable(thread, instantiated.result, method.result, false)?;
        // The result is converted in one step.
        fits &=
            method.result.basic_type == BasicType::Void || is_adaptable(thread, target.result, method.result, true)?;
    }
    Ok(fits)
}
