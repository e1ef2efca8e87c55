//! Turns facts into the report model. Every identifier passes the gate on its way.

mod element;

pub(crate) use element::element_view;
