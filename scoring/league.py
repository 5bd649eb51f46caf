"""A league as its file describes it: stages, and who advances where."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from scoring.model import Malformed, Model, Name, name_key
from scoring.refusal import Refusal
from scoring.rules import Rules, preset

Title = Annotated[Name, Field(min_length=1)]
Positive = Annotated[StrictInt, Field(ge=1, le=10_000)]


class Advance(Model):
    """The next `places` of a stage's standings go on to the stage `to`."""

    places: Positive
    to: Title


class Stage(Model):
    name: Title
    games_each: Positive | None = None
    players: Annotated[tuple[Title, ...], Field(max_length=2000)] = ()
    advance: Annotated[tuple[Advance, ...], Field(max_length=20)] = ()
    carry: Annotated[float, Field(ge=0, le=1, strict=True)] = 0


class League(Model):
    name: Name = ""
    rules: Rules = Field(default_factory=preset)
    language: Literal["ja", "en"] | None = None
    stages: Annotated[tuple[Stage, ...], Field(alias="stage", min_length=1, max_length=200)]

    @model_validator(mode="after")
    def _stages_fit_together(self) -> Self:
        names = [stage.name for stage in self.stages]
        for index, stage in enumerate(self.stages):
            if name_key(stage.name) in map(name_key, names[:index]):
                twice = Refusal("{name} is listed twice.", name=stage.name)
                raise Malformed(("stage", index, "name"), twice)
            seen: set[str] = set()
            for player in stage.players:
                if name_key(player) in seen:
                    twice = Refusal("{name} is listed twice.", name=player)
                    raise Malformed(("stage", index, "players"), twice)
                seen.add(name_key(player))
            for advance in stage.advance:
                if advance.to not in names[index + 1 :]:
                    unknown = Refusal("No later stage is named {name}.", name=advance.to)
                    raise Malformed(("stage", index, "advance"), unknown)
        return self

    def stage(self, name: str) -> Stage:
        for stage in self.stages:
            if name_key(stage.name) == name_key(name):
                return stage
        raise Refusal("The league has no stage named {name}.", name=name)
