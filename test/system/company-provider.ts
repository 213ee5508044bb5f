import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Provider } from 'oidc-provider';

export const CLIENT = { clientId: 'roomlog', clientSecret: 'secret of: the client' };

const FORM =
  '<!doctype html><title>Company</title><form method="post"><input name="login" aria-label="Login"><button>Go</button>' +
  '<button name="cancel" value="1">Cancel</button></form>';

/** A real OpenID Connect provider on loopback. Its page takes anyone in `people` at their word. */
export class CompanyProvider implements AsyncDisposable {
  readonly people = new Map<string, Record<string, unknown>>();
  readonly #server = createServer();

  static async start(): Promise<CompanyProvider> {
    const company = new CompanyProvider();
    await once(company.#server.listen(0, '127.0.0.1'), 'listening');
    return company;
  }

  /** By another name than the sites', so that the browser comes back from a foreign site. */
  get issuer(): string {
    return `http://localhost:${(this.#server.address() as AddressInfo).port}`;
  }

  serve(siteUrls: string[]): void {
    const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
    const redirect_uris = siteUrls.map((url) => `${url}/company-sign-in`);
    const provider = new Provider(this.issuer, {
      clients: [{ client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris }],
      jwks: { keys: [key] },
      cookies: { keys: ['cookie-key'] },
      pkce: { required: () => true },
      ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
      claims: { email: ['email', 'email_verified'], profile: ['name', 'preferred_username', 'groups'] },
      features: { devInteractions: { enabled: false } },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...this.people.get(sub), sub }) }),
    });
    const protocol = provider.callback();
    const answer = async (request: IncomingMessage, response: ServerResponse) => {
      if (!request.url?.startsWith('/interaction/')) return protocol(request, response);
      if (request.method === 'GET') return void response.setHeader('content-type', 'text/html').end(FORM);
      const form = new URLSearchParams(await text(request));
      if (form.has('cancel')) return provider.interactionFinished(request, response, { error: 'access_denied' });
      const accountId = form.get('login')!;
      const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
      grant.addOIDCScope('openid profile email');
      return provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    };
    this.#server.on('request', (request, response) => void answer(request, response));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#server.close().closeAllConnections();
  }
}
