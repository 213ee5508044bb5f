import type { DeliveryFault } from '@roomlog/contracts';

/** OpenSSL's verdicts on a certificate have no common prefix. */
const TLS = /TLS|SSL|CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$|^EPROTO$/;
const TIMEOUT = /TIMEOUT|TIMEDOUT/;

/** Why a connection gave no answer, by the code of its error. */
export function connectionFault(code: unknown): DeliveryFault {
  if (TLS.test(String(code))) return { code: 'tls' };
  return { code: TIMEOUT.test(String(code)) ? 'timeout' : 'unreachable' };
}
