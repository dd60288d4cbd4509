//! Calls: choosing the quickest way that what is known of the target allows.

use rjvm_classfile::{BasicType, CpIndex, InvokeKind, MethodDescriptor, names};
use rjvm_linker::resolve::{self, CallSite, Invocation};
use rjvm_runtime::frame::HEADER_SLOT;
use rjvm_runtime::{Class, Metadata, Method, Traits};

use super::Translator;
use super::linked::{Linked, intrinsic_of};
use super::list::{CallInfo, Ins, Label};
use super::stack::{Entry, Facts, Place};
use crate::execute::calls::{method_of_handle, method_of_member};
use crate::execute::instructions::Op;
use crate::execute::unit::MAX_COPIES;

/// How many values a call takes from the stack, and what it leaves.
#[derive(Clone, Copy)]
pub struct Shape {
    pub count: usize,
    pub result: BasicType,
}

impl Shape {
    fn new(descriptor: &[u8], has_receiver: bool) -> Self {
        let mut params = MethodDescriptor::new(descriptor).params();
        Self { count: params.by_ref().count() + usize::from(has_receiver), result: params.result().basic_type() }
    }

    pub fn of(method: &Method) -> Self {
        Self { count: method.argument_count(), result: method.result }
    }
}

impl<'t> Translator<'t> {
    /// Emits a real call. `resolved` is for those that select by the receiver.
    pub fn call(&mut self, linked: Linked, shape: Shape, resolved: Option<&Method>) {
        let first = self.frame.len() - shape.count;
        for index in first..self.frame.len() {
            if index >= first + MAX_COPIES || !matches!(self.frame[index].place, Place::Same(_)) {
                self.bring_home(index);
            }
        }
        let copies = self.frame[first..].iter().rposition(|it| it.place != Place::Home).map_or(0, |last| last + 1);
        let mut sources = [0; MAX_COPIES];
        for (source, index) in sources.iter_mut().zip(first..first + copies) {
            *source = self.slot(self.owner(index));
        }
        // The call copies them before it can do anything else.
        self.frame[first..].iter_mut().for_each(|argument| argument.place = Place::Home);
        let distance = 8 * u32::from(self.slot(self.frame.len()).wrapping_sub(HEADER_SLOT));
        self.listing.calls.push(CallInfo { method: resolved.map_or(0, Method::id), sources, distance });
        let extra = self.listing.calls.len() as u32 - 1;
        let ins = Ins { extra, ..linked.ins().b(self.slot(first)).at(self.site()) };
        self.produce(ins, shape.count, Entry::of_type(shape.result));
        if shape.result == BasicType::Void {
            self.pop(1);
            self.listing.producers.clear();
        }
    }

    pub fn invoke(&mut self, kind: InvokeKind, index: CpIndex) {
        let class = self.scope.method.class();
        let member = class.pool.member_ref(index).expect("verified");
        if (member.name, member.descriptor) == (names::INIT, b"()V")
            && class.pool.class_name(member.class) == Some(names::OBJECT)
        {
            return self.construct();
        }
        let shape = Shape::new(member.descriptor, kind != InvokeKind::Static);
        // A signature-polymorphic call links to a static invoker, which would meet the null in the library's code.
        let on_handle = matches!(
            class.pool.class_name(member.class),
            Some(b"java/lang/invoke/MethodHandle" | b"java/lang/invoke/VarHandle")
        );
        if on_handle && kind == InvokeKind::Virtual && member.name != b"invokeBasic" {
            self.null_check(shape.count - 1);
        }
        let receiver = (kind != InvokeKind::Static).then(|| self.owner(self.frame.len() - shape.count));
        let below = self.frame.len() - shape.count;
        let invocation = self.optimizer.and_then(|_| resolve::peek_method(class, index, kind));
        if invocation.and_then(|invocation| self.invoke_resolved(invocation, shape)).is_none() {
            self.call(Linked { op: Op::LinkCall, w: self.link_hint(), e: 0 }, shape, None);
        }
        if let Some(receiver) = receiver.filter(|&receiver| receiver < below) {
            self.learn_non_null(receiver);
        }
    }

    pub fn invoke_dynamic(&mut self, index: CpIndex) {
        let method = self.scope.method;
        let shape = Shape::new(method.class().pool.dynamic(index).expect("verified").descriptor, false);
        let done = self.optimizer.and_then(|optimizer| {
            match resolve::peek_call_site(method, self.scope.position as u16, index)? {
                CallSite::Handle { invoker, appendix } => {
                    self.invoke_resolved(Invocation::Handle { invoker, appendix }, shape)?
                }
                CallSite::Static(target) => self.invoke_resolved(Invocation::Static(target), shape)?,
                CallSite::Constant(cell) => {
                    self.replace(shape.count, Entry::object(optimizer.thread.load(cell.slot())))
                }
                CallSite::Concat(recipe) => self.call(Linked::new(Op::CallConcat, recipe.id()), shape, None),
            }
            Some(())
        });
        if done.is_none() {
            self.call(Linked::new(Op::LinkCall, 0), shape, None);
        }
    }

    /// Gives `None`, having changed nothing, if the call must be left to link itself.
    fn invoke_resolved(&mut self, invocation: Invocation, shape: Shape) -> Option<()> {
        let thread = self.optimizer?.thread;
        let depth_after = self.frame.len() - shape.count + usize::from(shape.result != BasicType::Void);
        let is_ready = |method: &&'static Method| {
            method.code().get().is_some() && (!method.is_static() || method.class().is_initialized())
        };
        match invocation {
            Invocation::Static(method) | Invocation::Direct(method) => {
                self.call_exactly(Some(method).filter(is_ready)?)
            }
            Invocation::Virtual(method) => self.call_selected(method, method.class()),
            Invocation::Interface { method, interface } => self.call_selected(method, interface),
            Invocation::SpecialInInterface { .. } => return None,
            Invocation::Handle { invoker, appendix } => {
                let invoker = Some(invoker).filter(is_ready)?;
                self.push(Entry::object(thread.load(appendix.slot())));
                self.call_exactly(invoker);
            }
            Invocation::InvokeBasic => {
                match self.constant_object(shape.count - 1).and_then(method_of_handle).filter(is_ready) {
                    Some(form) => {
                        self.root.class().owner().depend_on(thread, form.class().owner());
                        self.call_exactly(form);
                    }
                    None => self.call(Linked::new(Op::CallForm, 0), shape, None),
                }
            }
            Invocation::LinkToDirect | Invocation::LinkToSelected => {
                let selects = matches!(invocation, Invocation::LinkToSelected);
                match self.constant_object(0).map(method_of_member).filter(|method| selects || is_ready(method)) {
                    Some(method) => {
                        self.root.class().owner().depend_on(thread, method.class().owner());
                        self.pop(1);
                        if selects { self.call_selected(method, method.class()) } else { self.call_exactly(method) }
                    }
                    None => self.call(
                        Linked::new(if selects { Op::CallSelectedMember } else { Op::CallMember }, 0),
                        shape,
                        None,
                    ),
                }
            }
        }
        // A method handle's target may give a result that the call site does not want.
        self.frame.resize(depth_after, Entry::of_type(shape.result));
        Some(())
    }

    /// Calls a method that has code, and whose class needs no initializing.
    fn call_exactly(&mut self, method: &'static Method) {
        let shape = Shape::of(method);
        if self.replace_library_call(method) {
            return;
        }
        if let Some(body) = self.inlinable(method) {
            if !method.is_static() {
                self.null_check(shape.count - 1);
            }
            return self.inline(method, body);
        }
        self.call_without_inlining(method);
    }

    pub fn call_without_inlining(&mut self, method: &'static Method) {
        let checks_receiver =
            !method.is_static() && !self.facts(self.frame.len() - method.argument_count()).is_non_null;
        let code = method.code().get().expect("the caller has seen it");
        self.call(Linked::direct_call(code, checks_receiver), Shape::of(method), None);
    }

    /// Whether knowing that a call goes to this method gains more than a guard costs.
    fn is_worth_a_guard(&mut self, method: &'static Method) -> bool {
        method.code().get().is_some_and(|code| intrinsic_of(code).is_some() || self.inlinable(method).is_some())
    }

    /// Calls the method that the receiver, which must be an instance of `required`, selects for `resolved`.
    fn call_selected(&mut self, resolved: &'static Method, required: &'static Class) {
        let shape = Shape::of(resolved);
        let receiver = self.frame.len() - shape.count;
        let select = |class: &'static Class| {
            let selected = rjvm_linker::peek_selected(class, resolved).filter(|_| class.extends(required))?;
            Some((class, selected, selected.code().get()?))
        };
        let generally = |this: &mut Self| this.call(Linked::new(Op::CallSelected, 0), shape, Some(resolved));
        if let Some((_, selected, _)) = self.facts(receiver).exact_class().and_then(select) {
            return self.call_exactly(selected);
        }
        let seen = self.scope.profile.and_then(|profile| profile.receiver(self.scope.position)).and_then(select);
        let is_alone =
            !resolved.has(Traits::OVERRIDDEN) && !required.is_interface() && !resolved.class().is_interface();
        let (guard, target, facts) = match seen {
            _ if is_alone && self.is_worth_a_guard(resolved) => {
                (Ins::new(Op::GuardNotOverridden).w(resolved.id()), resolved, Facts::default())
            }
            Some((class, target, _)) if self.is_worth_a_guard(target) => {
                (Ins::new(Op::GuardClass).w(class.id()), target, Facts::fresh(class))
            }
            Some((class, _, code)) => {
                return self.call(Linked { op: Op::CallCached, w: class.id(), e: code.start() }, shape, Some(resolved));
            }
            None => return generally(self),
        };
        let guard = guard.b(self.operand(shape.count - 1));
        let guarded = |this: &mut Self, otherwise| {
            this.listing.emit(guard.to(otherwise));
            this.learn(receiver, Facts { is_non_null: true, ..facts });
            this.call_exactly(target);
        };
        self.with_fallback(shape, guarded, generally);
    }

    /// Translates a call twice: as a shortcut that may give up by going to the label, and out of line in general.
    pub fn with_fallback(
        &mut self,
        shape: Shape,
        shortcut: impl FnOnce(&mut Self, Label),
        general: impl FnOnce(&mut Self),
    ) {
        let (otherwise, join, before) = (self.listing.new_label(), self.listing.new_label(), self.frame.clone());
        let result = (shape.result != BasicType::Void).then_some(before.len() - shape.count);
        shortcut(self, otherwise);
        result.inspect(|&result| self.bring_home(result));
        let is_produced = result.is_some_and(|result| self.listing.has_just_written(self.slot(result)));
        let mut producers = std::mem::take(&mut self.listing.producers);
        self.listing.emit(Ins::new(Op::Rejoin).to(join));

        self.frame = before;
        let was_cold = std::mem::replace(&mut self.listing.is_cold, true);
        self.listing.place(otherwise);
        general(self);
        producers.append(&mut self.listing.producers);
        self.listing.emit(Ins::new(Op::Rejoin).to(join));
        self.listing.is_cold = was_cold;
        self.listing.place(join);
        if is_produced {
            self.listing.producers = producers;
        }
    }
}
