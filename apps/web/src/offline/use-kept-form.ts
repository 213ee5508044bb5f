import { useNetwork } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import { newKey } from '../api/client.js';
import { useStaleSince } from '../connection/staleness.js';
import { useUser } from '../session/session.js';
import { forget, keep } from './device.js';
import type { FilledForm } from './errand.js';

/**
 * From the moment that the connection is lost, keeps what is being typed on the device, until the form closes. A form
 * that is `sent` is kept with its request instead: opened again by itself, it could be sent under a second key.
 */
export function useKeptForm(form: FilledForm, sent: boolean, keptAs: string | undefined): void {
  const userId = useUser().id;
  const [key] = useState(() => keptAs ?? newKey());
  const { online } = useNetwork();
  const stale = useStaleSince() !== undefined;
  const wanted = useRef(keptAs !== undefined);
  useEffect(() => {
    wanted.current ||= !online || stale;
    if (!wanted.current || sent) return;
    keep({ key, userId, at: Date.now(), form });
    return () => forget(key);
  }, [form.typed, sent, online, stale]);
}
