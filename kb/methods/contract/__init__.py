"""The contract interface: a state view, a safety filter, and a battery that tests any policy against them."""

from kb.methods.contract import collapse, degrade
from kb.methods.contract.battery import run_battery
from kb.methods.contract.consumer import Consumer, Knobs, Reads, SchemaError
from kb.methods.contract.losses import equivariance_loss, order_loss
from kb.methods.contract.safety import Constraint, Filtered, Reading, certify, clearance_llr, safety_filter
from kb.methods.contract.slots import Residual, Slot
from kb.methods.contract.state import Belief, Channel, State, TrustCurve
from kb.methods.contract.task import Act, Case, Policy, Task, Transform, shared_rng
from kb.methods.contract.view import ContractPolicy, PolicyInput, StateView

__all__ = [
    "Act",
    "Belief",
    "Case",
    "Channel",
    "Constraint",
    "Consumer",
    "ContractPolicy",
    "Filtered",
    "Knobs",
    "Policy",
    "PolicyInput",
    "Reading",
    "Reads",
    "Residual",
    "SchemaError",
    "Slot",
    "State",
    "StateView",
    "Task",
    "Transform",
    "TrustCurve",
    "certify",
    "clearance_llr",
    "collapse",
    "degrade",
    "equivariance_loss",
    "order_loss",
    "run_battery",
    "safety_filter",
    "shared_rng",
]
