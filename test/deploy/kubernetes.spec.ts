import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { expectToBook, PASSWORD, siteAt } from './booking.js';
import { IMAGE } from './dockerfile.js';
import { Host } from './host.js';
import { DEPLOY, lacks, run, type Variables } from './tools.js';

type Probe = { httpGet: { path: string; port: string } };

interface Container extends Record<'startupProbe' | 'livenessProbe' | 'readinessProbe', Probe> {
  args: string[];
  env?: { name: string; valueFrom: { fieldRef: { fieldPath: string } } }[];
  envFrom: { configMapRef?: { name: string }; secretRef?: { name: string } }[];
  ports: { name: string; containerPort: number }[];
  volumeMounts: object[];
}

interface Resource {
  kind: string;
  metadata: { name: string };
  data?: Variables;
  spec: {
    selector: { matchLabels?: Variables };
    template: { metadata: { labels: Variables }; spec: { containers: [Container] } };
  };
}

async function build(folder: string) {
  const { stdout: text } = await run(['kustomize', 'build', join(DEPLOY, 'kubernetes', folder)]);
  const resources = parseAllDocuments(text).map((document) => document.toJS() as Resource);
  return { text, all: (kind: string) => resources.filter((resource) => resource.kind === kind) };
}

const portOf = ({ ports }: Container, name: string) => ports.find((port) => port.name === name)?.containerPort;

describe.skipIf(lacks('kustomize', 'kubernetes-validate'))('the Kustomize base', () => {
  test("under the example fits Kubernetes' schemas, holds no secret, and selects its own pods", async () => {
    const { text, all } = await build('example');
    const file = join(scratchFolder(), 'roomlog.yaml');
    writeFileSync(file, text);

    const { stdout } = await run(['kubernetes-validate', '--strict', '--kubernetes-version=1.34', file]);

    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => line.split(' ')[0]),
    ).toEqual(text.split('\n---\n').map(() => 'INFO'));
    expect(text).not.toMatch(/kind: Secret|PASSWORD/);
    const pods = all('StatefulSet').map(({ spec }) => spec.template.metadata.labels);
    expect(all('PodDisruptionBudget').map(({ spec }) => spec.selector.matchLabels)).toEqual(pods);
    for (const { spec } of all('Service')) expect(pods).toContainEqual(spec.selector);
  });

  test.skipIf(!brokers || process.platform !== 'linux')(
    'has pods that pass their probes as plain processes, and take a booking',
    { timeout: 180_000 },
    async () => {
      const { all } = await build('base');
      // By name, as a host takes 127.0.0.1 for itself.
      const overlay = {
        ROOMLOG_BROKERS: brokers?.join().replaceAll('127.0.0.1', 'localhost') ?? '',
        ROOMLOG_PREFIX: uniquePrefix(),
      };
      const secrets: Record<string, Variables> = { 'roomlog-site': { ROOMLOG_ADMIN_PASSWORD: PASSWORD } };

      const starts = all('StatefulSet').map(async ({ metadata, spec }) => {
        const [container] = spec.template.spec.containers;
        const fields: Variables = { 'metadata.name': `${metadata.name}-0` };
        const variables = { ...IMAGE.variables };
        for (const { configMapRef, secretRef } of container.envFrom) {
          const config = all('ConfigMap').find((map) => map.metadata.name === configMapRef?.name);
          Object.assign(variables, config ? { ...config.data, ...overlay } : secrets[secretRef?.name ?? '']);
        }
        for (const { name, valueFrom } of container.env ?? [])
          variables[name] = fields[valueFrom.fieldRef.fieldPath] ?? '';
        expect(container.volumeMounts).toContainEqual({ name: 'data', mountPath: IMAGE.volume });

        const pod = new Host(variables);
        pod.start([...IMAGE.entrypoint, ...container.args], IMAGE.volume);
        for (const { httpGet } of [container.startupProbe, container.readinessProbe, container.livenessProbe])
          await pod.serves(portOf(container, httpGet.port), httpGet.path);
        return { pod, http: portOf(container, 'http') };
      });
      const pods = await Promise.all(starts);

      const site = pods.find(({ http }) => http);
      await expectToBook(siteAt(`http://${site?.pod.address}:${site?.http}`));
      expect(await Promise.all(pods.map(({ pod }) => pod.stop()))).toEqual([0, 0]);
    },
  );
});
