import { name, optionalEmail, line, type Grant } from '@roomlog/contracts';
import type { GroupRole } from './company-settings.js';

export type Claims = Readonly<Record<string, unknown>> & { readonly sub: string };

/** A person, as the company describes them. */
export interface Colleague {
  /** Unlike a name or an address, it is never given to anyone else. */
  readonly subject: string;
  readonly username: string;
  readonly name: string;
  readonly email?: string;
  readonly roles: Grant[];
}

/** A claim's own name can hold dots. Otherwise they lead into objects, as in Keycloak's `realm_access.roles`. */
export function claimIn(claims: Claims, path: string): unknown {
  return claims[path] ?? path.split('.').reduce<unknown>((outer, key) => (outer as Claims | undefined)?.[key], claims);
}

export function colleagueOf(claims: Claims, groupsClaim: string, mapping: readonly GroupRole[]): Colleague {
  const groups = [claimIn(claims, groupsClaim)].flat();
  const grants = mapping.filter(({ group }) => groups.includes(group)).map(({ grant }) => grant);
  // Some providers give this as text, and Entra not at all.
  const isVouchedFor = !('email_verified' in claims) || [true, 'true'].some((yes) => yes === claims.email_verified);
  const email = (isVouchedFor && optionalEmail.safeParse(claims.email).data) || undefined;
  const [username = 'colleague'] = [claims.preferred_username, email, claims.sub].flatMap(
    (each) => line(100).safeParse(each).data ?? [],
  );
  return {
    subject: claims.sub,
    username,
    name: name.safeParse(claims.name).data ?? username,
    email,
    roles: [...new Map(grants.map((grant) => [`${grant.role} ${grant.hotelId}`, grant])).values()],
  };
}
