"""Which kind of policy the settings ask for."""

from dress.config.training import Policy
from dress.errors import UserError


def kind_name(policy: Policy) -> str:
    implied = "seq2seq" if policy.model else "lstm"
    if policy.kind in ("lstm", "seq2seq") and policy.kind != implied:
        need = "takes no" if policy.model else "needs a"
        raise UserError(f"Setting 'policy.kind' is {policy.kind}, which {need} 'policy.model'.")
    return policy.kind or implied
