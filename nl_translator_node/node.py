"""The translator node: serves `translate`, and publishes each result on `syntax_tree`."""

from pathlib import Path

from pydantic import BaseModel, Field
from wayword import msg, srv

from nl_translator_node.translator import Translator
from wayword_core.errors import CommandError
from wayword_core.world import World
from wayword_ros import qos
from wayword_ros.convert import formulas, reports
from wayword_ros.startup import spin
from wayword_ros.world_follower import WorldFollower


class Choice(BaseModel):
    model: str = Field(
        default="", description="A trained model's folder; empty for the shipped one."
    )


class TranslatorNode(WorldFollower):
    def __init__(self) -> None:
        super().__init__("translator")
        model = self.read_parameters(Choice).model
        self._model = Path(model).expanduser() if model else None
        self._translator: Translator | None = None
        self._trees = self.create_publisher(msg.SyntaxTree, "syntax_tree", qos.LATCHED)

    def prepare(self, world: World) -> None:
        self._translator = self._translator or Translator(world, self._model)
        self._translator.set_world(world)

    def offer(self) -> None:
        self.create_service(srv.Translate, "translate", self._translate)

    def _translate(
        self, request: srv.Translate.Request, response: srv.Translate.Response
    ) -> srv.Translate.Response:
        if mismatch := self.wrong_world(request.world_revision):
            response.outcome = mismatch
            return response
        assert self._translator, "the service is offered only after `prepare`"
        try:
            response.tree = formulas.from_translation(self._translator.translate(request.text))
            self._trees.publish(response.tree)
        except CommandError as error:
            response.outcome = reports.from_error(error)
        return response


def main() -> None:
    spin(TranslatorNode)


if __name__ == "__main__":
    main()
