"""The two networks, each on the first three stages of a pretrained ResNet-18, and their losses."""

import io
from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from vision.shapes import CLASSES, CROP

PRETRAINED = "timm/resnet18.a1_in1k"


def _convolution(given: int, made: int, size: int, stride: int = 1) -> nn.Conv2d:
    return nn.Conv2d(given, made, size, stride, size // 2, bias=False)


class Block(nn.Module):
    """Its parts have the names that the pretrained weights use."""

    def __init__(self, given: int, made: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = _convolution(given, made, 3, made // given), nn.BatchNorm2d(made)
        self.conv2, self.bn2 = _convolution(made, made, 3), nn.BatchNorm2d(made)
        shortcut = [_convolution(given, made, 1, 2), nn.BatchNorm2d(made)] if made > given else []
        self.downsample = nn.Sequential(*shortcut)

    def forward(self, x: Tensor) -> Tensor:
        return (self.bn2(self.conv2(self.bn1(self.conv1(x)).relu())) + self.downsample(x)).relu()


class Backbone(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = _convolution(3, 64, 7, 2), nn.BatchNorm2d(64)
        self.layer1, self.layer2, self.layer3 = (
            nn.Sequential(Block(given, made), Block(made, made))
            for given, made in ((64, 64), (64, 128), (128, 256))
        )
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.layer2(
            self.layer1(functional.max_pool2d(self.bn1(self.conv1(x)).relu(), 3, 2, 1))
        )
        return fine, self.layer3(fine)


class Locator(nn.Module):
    batch = 12

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.fine = _convolution(128, 64, 1)
        self.coarse = nn.ConvTranspose2d(256, 64, 2, 2, bias=False)
        self.head = nn.Sequential(
            *(nn.BatchNorm2d(64), nn.ReLU(), _convolution(64, 64, 3)),
            *(nn.BatchNorm2d(64), nn.ReLU(), nn.Conv2d(64, 5, 1)),
        )
        self.head[-1].bias.data[0] = -3

    def forward(self, x: Tensor) -> Tensor:
        fine, coarse = self.backbone(x)
        return self.head(self.fine(fine) + self.coarse(coarse))

    @staticmethod
    def loss(said: Tensor, answer: Tensor) -> Tensor:
        """A focal loss on the centres, and the error of the boxes around them."""
        score, heat = said[:, 0], answer[:, 0]
        hit = -functional.logsigmoid(score) * (-score).sigmoid() ** 2
        miss = -functional.logsigmoid(-score) * score.sigmoid() ** 2 * (1 - heat) ** 4
        centres = heat > 0.999
        box = (said[:, 1:] - answer[:, 1:5]).abs() * torch.tensor([0.5, 0.5, 2, 2])[:, None, None]
        total = torch.where(centres, hit, miss) * answer[:, 5] + box.sum(1) * answer[:, 6]
        return total.sum() / centres.sum().clamp(min=1)


class Classifier(nn.Module):
    batch = 64

    def __init__(self) -> None:
        super().__init__()
        self.backbone = Backbone()
        self.head = nn.Linear(256, len(CLASSES))

    def forward(self, x: Tensor) -> Tensor:
        """The score of each class, and then the features that adapting to a set compares."""
        features = functional.adaptive_avg_pool2d(self.backbone(x)[1], 1).flatten(1)
        return torch.cat([self.head(features), features], 1)

    @staticmethod
    def loss(said: Tensor, answer: Tensor) -> Tensor:
        return functional.cross_entropy(
            said[:, : len(CLASSES)], answer.long(), label_smoothing=0.01
        )


def export(network: nn.Module, path: Path) -> None:
    """As ONNX, with the weights kept at half precision, which halves the file."""
    sizes = {0: "batch"} if isinstance(network, Classifier) else {2: "height", 3: "width"}
    example = (torch.zeros(1, 3, 64, 64) if 2 in sizes else torch.zeros(1, 3, CROP, CROP),)
    options = {"input_names": ["image"], "dynamic_axes": {"image": sizes}, "opset_version": 13}
    torch.onnx.export(network.eval(), example, whole := io.BytesIO(), dynamo=False, **options)
    model = onnx.load_from_string(whole.getvalue())
    for weights in (own for own in model.graph.initializer if len(own.dims) == 4):
        name, half = weights.name, onnx.numpy_helper.to_array(weights).astype("float16")
        weights.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
        widen = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, widen)
    onnx.save(model, path)
