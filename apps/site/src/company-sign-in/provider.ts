import { Injectable, Logger } from '@nestjs/common';
import type * as Oidc from 'openid-client';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { SiteSettings } from '../site-settings.js';
import { claimIn, colleagueOf, type Claims, type Colleague } from './colleague.js';
import type { CompanySettings } from './company-settings.js';

const PATIENCE_SECONDS = 10;

/** Nothing is kept while the browser is away: the secrets of a visit follow from its ticket, at any site. */
export interface Visit {
  readonly ticket: string;
  readonly returnTo: string;
}

/** The company's provider, by the authorisation code flow with PKCE. */
@Injectable()
export class Provider {
  readonly #logger = new Logger('Sign-in');
  #discovered: Promise<Oidc.Configuration> | undefined;

  constructor(
    private readonly site: SiteSettings,
    private readonly directory: DirectoryView,
  ) {}

  get settings(): CompanySettings {
    if (this.site.company) return this.site.company;
    throw new Problem(404, 'no-company-sign-in', 'This site has no company sign-in.');
  }

  async urlFor(visit: Visit): Promise<string> {
    const [oidc, provider] = await this.#connect();
    return oidc.buildAuthorizationUrl(provider, {
      redirect_uri: visit.returnTo,
      scope: this.settings.scopes,
      state: this.#secret(visit, 'state'),
      nonce: this.#secret(visit, 'nonce'),
      code_challenge: await oidc.calculatePKCECodeChallenge(this.#secret(visit, 'verifier')),
      code_challenge_method: 'S256',
    }).href;
  }

  async whoReturned(visit: Visit, query: string): Promise<Colleague> {
    const { groupsClaim, roles } = this.settings;
    const [oidc, provider] = await this.#connect();
    try {
      const tokens = await oidc.authorizationCodeGrant(
        provider,
        Object.assign(new URL(visit.returnTo), { search: query }),
        {
          expectedState: this.#secret(visit, 'state'),
          expectedNonce: this.#secret(visit, 'nonce'),
          pkceCodeVerifier: this.#secret(visit, 'verifier'),
        },
      );
      // A nonce was expected, so there is an ID token.
      const signed = tokens.claims() as Claims;
      const isWhole = signed.name !== undefined && claimIn(signed, groupsClaim) !== undefined;
      const asks = !isWhole && provider.serverMetadata().userinfo_endpoint;
      const more = asks ? await oidc.fetchUserInfo(provider, tokens.access_token, signed.sub) : {};
      return colleagueOf({ ...more, ...signed }, groupsClaim, roles);
    } catch (error) {
      if (error instanceof oidc.AuthorizationResponseError)
        throw new Problem(401, 'company-refused', "Your company's sign-in was cancelled, or did not let you in.");
      if (error instanceof TypeError || (error as Oidc.ClientError).code === 'OAUTH_TIMEOUT')
        throw this.#unreachable(error);
      // Anyone can send a wrong state or code, so only faults of the set-up are logged.
      const fault = error instanceof oidc.ResponseBodyError && error.error;
      if (error instanceof oidc.WWWAuthenticateChallengeError || fault === 'invalid_client')
        this.#logger.warn('The provider refuses --oidc-client-id or --oidc-client-secret.');
      throw new Problem(401, 'company-refused', "Your company's answer could not be used. Sign in again.");
    }
  }

  #secret({ ticket }: Visit, use: string): string {
    return this.directory.derive('company-sign-in', JSON.stringify([use, ticket])).toString('base64url');
  }

  /** Not at the start, so that a provider that is down keeps no site from starting. */
  async #connect(): Promise<[typeof Oidc, Oidc.Configuration]> {
    const { issuer, clientId, clientSecret } = this.settings;
    const oidc = await import('openid-client');
    // The flag admits plain HTTP only on loopback.
    const execute = issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [];
    const credentials = clientSecret ? oidc.ClientSecretBasic(clientSecret) : oidc.None();
    this.#discovered ??= oidc
      .discovery(new URL(issuer), clientId, undefined, credentials, { execute, timeout: PATIENCE_SECONDS })
      .catch((error: unknown) => {
        this.#discovered = undefined;
        throw this.#unreachable(error);
      });
    return [oidc, await this.#discovered];
  }

  #unreachable(error: unknown): Problem {
    const { message, cause } = error as Error;
    this.#logger.warn(`Cannot use ${this.settings.issuer}: ${cause instanceof Error ? cause.message : message}`);
    return new Problem(503, 'company-unreachable', "Your company's sign-in cannot be reached from this site.");
  }
}
