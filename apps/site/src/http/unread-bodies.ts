import { errorCodes, type FastifyInstance } from 'fastify';
import { UNSUBSCRIBE_PATH } from '../mail/unsubscribe-link.js';
import { PICTURE_PATHS } from '../pictures/paths.js';
import { API_PREFIX } from './problem.js';

const ROUTES = new Set(
  [
    // Parsers run before the guard, so these routes read their bodies themselves, once they know who sends them.
    ...PICTURE_PATHS,
    'imports',
    // Mail providers post a form, in either encoding, that says nothing which the link does not.
    UNSUBSCRIBE_PATH,
  ].map((path) => `/${API_PREFIX}/${path}`),
);

/** Every other route takes only JSON. */
export function leaveOtherBodiesUnread(fastify: FastifyInstance): void {
  fastify.addContentTypeParser('*', (request, _, done) => {
    const expected = request.is404 || ROUTES.has(request.routeOptions.url ?? '');
    done(expected ? null : new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE());
  });
}
