"""EncDecA, DRESS and DRESS-LS, and what stands for them under another kind of policy."""

from dress.config.settings import Settings
from dress.extensions import Traits
from dress.systems.spec import SystemSpec


class Likelihood:
    def specs(self, settings: Settings, traits: Traits) -> list[SystemSpec]:
        specs = [SystemSpec(traits.name)]
        if traits.pretrained:
            untuned = SystemSpec(f"{traits.name}-untuned", training="none")
            specs = [untuned, untuned.adding("fine-tuning", traits.name, training="pretrain")]
        if settings.controls.enabled:  # one model: the first is given every control as unset
            specs.append(specs[-1].adding("controls", f"{traits.name}+controls", controlled=True))
        return specs


class Reinforced:
    def specs(self, settings: Settings, traits: Traits) -> list[SystemSpec]:
        below = Likelihood().specs(settings, traits)[-1]
        ending = below.name.removeprefix(traits.name)
        name = f"{traits.reinforced}{ending}" if traits.reinforced else f"{below.name}+RL"
        return [below.adding("reinforcement", name, training="reinforce")]


class WithLexical:
    def specs(self, settings: Settings, traits: Traits) -> list[SystemSpec]:
        """A policy that aligns no words has no lexical model, so it gets the same as DRESS."""
        [below] = Reinforced().specs(settings, traits)
        stem, plus, ending = below.name.partition("+")
        mixed = below.adding("the lexical model", f"{stem}-LS{plus}{ending}", lexical=True)
        return [mixed if traits.aligns else below]
