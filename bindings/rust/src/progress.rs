//! Calls a Rust closure from C, and keeps its panics from unwinding through the engine.

use std::any::Any;
use std::ffi::{c_int, c_void};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Reporter(Mutex<State>);

struct State {
    closure: Box<dyn FnMut(u64, u64) -> ControlFlow<()> + Send>,
    panic: Option<Box<dyn Any + Send>>,
}

impl Reporter {
    pub fn new(closure: impl FnMut(u64, u64) -> ControlFlow<()> + Send + 'static) -> Self {
        Self(Mutex::new(State { closure: Box::new(closure), panic: None }))
    }

    /// Continues a panic that was caught while the engine was on the stack.
    pub fn resume_panic(&self) {
        let caught = self.state().panic.take();
        if let Some(payload) = caught {
            panic::resume_unwind(payload);
        }
    }

    fn should_cancel(&self, done: u64, total: u64) -> bool {
        let mut state = self.state();
        if state.panic.is_some() {
            return true;
        }
        // Asserting unwind safety is sound: the panic is not swallowed, but resumed in the caller.
        match panic::catch_unwind(AssertUnwindSafe(|| (state.closure)(done, total))) {
            Ok(flow) => flow.is_break(),
            Err(payload) => {
                state.panic = Some(payload);
                true
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// # Safety
///
/// `user` must point at a live [`Reporter`].
pub unsafe extern "C" fn report(user: *mut c_void, done: u64, total: u64) -> c_int {
    // SAFETY: the caller guarantees that `user` points at a live Reporter.
    let reporter = unsafe { &*user.cast::<Reporter>() };
    reporter.should_cancel(done, total).into()
}
