import { Router } from 'express';
import { isUaTypeName, jsonSchema, UA_TYPE_NAMES } from '../../../engine/jobs/index.ts';
import { Failure } from '../../failure.ts';
import { SCHEMAS_PATH } from '../../jobs/events/event-message.ts';

/** What events name in `dataschema`. It is open, since whoever has only the broker has no account here. */
export function schemasRouter(): Router {
  return Router()
    .get(SCHEMAS_PATH, (_request, response) => {
      response.json({ items: UA_TYPE_NAMES.map((name) => ({ name, path: `${SCHEMAS_PATH}/${name}` })), next: null });
    })
    .get(`${SCHEMAS_PATH}/:name`, ({ params: { name } }, response) => {
      if (!isUaTypeName(name)) throw new Failure('not-found', `There is no schema ${name}`);
      response.type('application/schema+json').json(jsonSchema(name));
    });
}
