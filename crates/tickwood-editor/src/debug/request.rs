//! What the debugger's user asks of a host.

use tickwood::Value;
use tickwood::program::VariableId;

/// What the user wants done to the watched agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Write a variable, as [`AgentMut::set_variable`](tickwood::AgentMut::set_variable) does.
    Set(VariableId, Value),
    /// Send it this event.
    Send(String),
    /// Send it this event with a value for each field, in order, as
    /// [`AgentMut::send_with`](tickwood::AgentMut::send_with) does.
    SendWith(String, Vec<Value>),
    /// Give these to [`Editor::tune`](crate::Editor::tune), and reload the behavior. Only a table
    /// that [allows tuning](super::VariableTable::allow_tuning) asks for it.
    #[doc(hidden)]
    Tune {
        /// The constant.
        name: String,
        /// Its new value.
        value: Value,
        /// Whether it goes on with the drag that the last one came from.
        continues: bool,
    },
}
