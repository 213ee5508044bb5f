import type { Grant } from '@roomlog/contracts';

export interface GroupRole {
  readonly group: string;
  readonly grant: Grant;
}

/** The company's OpenID Connect provider. */
export interface CompanySettings {
  /** For the button. */
  readonly name?: string;
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret?: string;
  readonly scopes: string;
  readonly groupsClaim: string;
  readonly roles: readonly GroupRole[];
}
