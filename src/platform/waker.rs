//! Lets other threads wake the event loop.

use std::sync::{Arc, Mutex};

use sdl2::event::{Event, EventSender};

use crate::util::task::Waker;

/// Threads can outlive SDL, so the wakers that this hands out do nothing once it is dropped.
pub struct LoopWaker(Arc<Mutex<Option<EventSender>>>);

impl LoopWaker {
    pub fn new(sender: EventSender) -> Self {
        Self(Arc::new(Mutex::new(Some(sender))))
    }

    pub fn waker(&self) -> Waker {
        let sender = self.0.clone();
        Waker::new(move || {
            if let Ok(Some(sender)) = sender.lock().as_deref() {
                // A full queue wakes the loop anyway.
                sender.push_event(wake_event()).ok();
            }
        })
    }
}

impl Drop for LoopWaker {
    fn drop(&mut self) {
        if let Ok(mut sender) = self.0.lock() {
            *sender = None;
        }
    }
}

fn wake_event() -> Event {
    let nothing = std::ptr::null_mut();
    let type_ = sdl2::event::EventType::User as u32;
    Event::User { timestamp: 0, window_id: 0, type_, code: 0, data1: nothing, data2: nothing }
}
