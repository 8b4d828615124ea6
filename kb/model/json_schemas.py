"""JSON Schemas for editors, generated from the models."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from kb.model.config import Config
from kb.model.fields import Model
from kb.model.meanings import fields_of
from kb.model.schema import Schema

SCHEMAS_FOLDER = "schemas"


class _Generator(GenerateJsonSchema):
    """Where versions of pydantic spell one thing differently, this picks one, for `kb schema --check`."""

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        generated = super().dict_schema(schema)
        return generated if "patternProperties" in generated else {"additionalProperties": True, **generated}

    def float_schema(self, schema: core_schema.FloatSchema) -> JsonSchemaValue:
        return {
            name: int(value) if isinstance(value, float) and value.is_integer() else value
            for name, value in super().float_schema(schema).items()
        }

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        generated = super().literal_schema(schema)
        if "const" in generated:
            generated.pop("enum", None)
        return generated

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        """An editor types `arxiv: 2506.06664` as a number, where kb reads the text as typed."""
        generated = super().str_schema(schema)
        return generated if "pattern" in generated else {**generated, "type": ["string", "number", "boolean"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return {"$schema": _Generator.schema_dialect, **model.model_json_schema(schema_generator=_Generator)}


def _card_schema(model: type[Model]) -> dict[str, Any]:
    schema = _schema(model)
    required = [name for name, field in fields_of(model).items() if field.is_required]
    is_stub = {"properties": {"stub": {"const": True}}, "required": ["stub"]}
    return {**schema, "required": ["id", "title"], "if": is_stub, "else": {"required": required}}


def schema_files(schema: Schema) -> dict[str, str]:
    """Path to text: one schema a kind, one for any card, and one for kb.yaml."""
    schemas = {kind: _card_schema(model) for kind, model in schema.kinds.items()}
    schemas["card"] = {
        "$schema": _Generator.schema_dialect,
        "title": "Card",
        "type": "object",
        "required": ["id"],
        "properties": {"id": {"type": "string", "pattern": f"^({'|'.join(schema.kinds)})-"}},
        "allOf": [
            {
                "if": {"properties": {"id": {"pattern": f"^{kind}-"}}, "required": ["id"]},
                "then": {"$ref": f"{kind}.schema.json"},
            }
            for kind in schema.kinds
        ],
    }
    schemas["kb"] = _schema(Config)
    return {
        f"{SCHEMAS_FOLDER}/{name}.schema.json": json.dumps(schema, indent=2, sort_keys=True) + "\n"
        for name, schema in schemas.items()
    }
