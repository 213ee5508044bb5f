import type { OperationObject, ParameterObject } from '@nestjs/swagger';
import { time } from '@roomlog/contracts';

export interface Route {
  readonly method: string;
  readonly operation: OperationObject;
}

type Test = (route: Route) => boolean;

const parametersOf = ({ operation }: Route): ParameterObject[] => (operation.parameters ?? []) as ParameterObject[];
const hasParameter =
  (test: (parameter: ParameterObject) => boolean): Test =>
  (route) =>
    parametersOf(route).some(test);
const anyOf =
  (...tests: Test[]): Test =>
  (route) =>
    tests.some((test) => test(route));

const always: Test = () => true;
const needsToken: Test = ({ operation }) => operation.security !== undefined;
const mayHaveBody: Test = ({ method }) => method !== 'get';
const takesBody: Test = ({ operation }) => operation.requestBody !== undefined;
const hasIdInPath = hasParameter((parameter) => parameter.in === 'path');
const takesFields: Test = (route) => needsToken(route) && takesBody(route);
const namesSomething = anyOf(
  hasIdInPath,
  takesFields,
  hasParameter(({ name }) => /Ids?$/.test(name)),
);
const takesTime = hasParameter(({ schema = {} }) => 'example' in schema && schema.example === time.meta()?.example);
const submits = hasParameter(({ name }) => name === 'Idempotency-Key');

/** Each status that a problem can have, what it means, and the routes that can give it without saying so. */
export const PROBLEMS = {
  400: ['The request is malformed. `errors` names each field.', always],
  401: ['Not signed in, or the password is wrong.', needsToken],
  403: ["The caller's roles do not allow it, or the request comes from another site's page.", needsToken],
  404: ['Something that the request names does not exist.', namesSomething],
  408: ['The request did not arrive whole in time.', always],
  409: ['It clashes with how things stand, or its position is of another log.', needsToken],
  410: ['It was not decided in time, and nothing was changed.', submits],
  412: ['A version is stale. `version` is the current one.', hasParameter(({ name }) => name === 'If-Match')],
  413: ['The request is too large.', mayHaveBody],
  414: ['An id in the path is too long.', hasIdInPath],
  415: ['The body is of the wrong type.', mayHaveBody],
  422: ['It breaks a rule, which `code` names.', anyOf(submits, takesFields, takesTime)],
  429: ['Too many requests, streams or wrong passwords.', always],
  431: ['The URL and the headers are too long.', always],
  500: ["Something failed at the site. The cause is in the site's log.", always],
  503: ['The site cannot serve this now. Try again, or at another site.', always],
} as const satisfies Record<number, readonly [string, Test]>;

export type ProblemStatus = keyof typeof PROBLEMS;
