import { useDebouncedCallback } from '@mantine/hooks';
import { useState } from 'react';
import { timelineRoute } from '../routes.js';

/** Browsers refuse a page that rewrites its address as often as a slider moves. */
const SETTLE = 200;

/** The moment on show, which the address follows once it has come to rest. */
export function useMoment(inAddress: string): [asOf: string, goTo: (asOf: string) => void] {
  const navigate = timelineRoute.useNavigate();
  const [ahead, setAhead] = useState<string>();
  const record = useDebouncedCallback((asOf: string) => {
    void navigate({ search: (search) => ({ ...search, asOf }), replace: true, resetScroll: false }).then(() =>
      setAhead((latest) => (latest === asOf ? undefined : latest)),
    );
  }, SETTLE);
  function goTo(asOf: string): void {
    setAhead(asOf);
    record(asOf);
  }
  return [ahead ?? inAddress, goTo];
}
