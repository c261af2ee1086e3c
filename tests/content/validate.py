"""Usage: validate.py SCHEMA FILE...

Prints `FILE: valid` or `FILE: the first problem` for each, as python3-jsonschema sees it.
"""
import json
import sys

import jsonschema
import yaml

with open(sys.argv[1], encoding="utf-8") as text:
    schema = json.load(text)
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)

for path in sys.argv[2:]:
    with open(path, encoding="utf-8") as text:
        documents = yaml.load_all(text, yaml.CSafeLoader)
        problems = [problem for each in documents for problem in validator.iter_errors(each)]
    print(f"{path}: {problems[0].message if problems else 'valid'}")
