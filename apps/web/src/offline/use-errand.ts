import { useEffect, useRef, useState } from 'react';
import type { ApiProblem } from '../api/problem.js';
import { useStore } from '../connection/store.js';
import { useUser } from '../session/session.js';
import { deliveries, dispatch, leaveUnattended, type Delivery } from './courier.js';
import type { Errand, Result } from './errand.js';

export interface Sending {
  /** `onTaken` is given nothing if the request was only queued, which the user has then been told. */
  send: (errand: Errand, onTaken: (result?: Result) => void, onRefused?: (refusal: ApiProblem) => void) => void;
  /** From sending until the answer. Nothing else can be sent meanwhile. */
  underWay: boolean;
  /** While the answer is overdue. */
  overdue: Delivery | undefined;
  refusal: ApiProblem | null;
  /** Forgets a refusal. What is under way goes on among the notices above the page, as it does after unmounting. */
  leave: () => void;
}

export function useErrand(): Sending {
  const userId = useUser().id;
  const [key, setKey] = useState<string>();
  const [refusal, setRefusal] = useState<ApiProblem | null>(null);
  // A double click comes before the next render.
  const attended = useRef<string>(undefined);
  const delivery = useStore(deliveries).find((each) => each.key === key);

  function leave(): void {
    if (attended.current) leaveUnattended(attended.current);
    attended.current = undefined;
    setKey(undefined);
    setRefusal(null);
  }
  useEffect(() => leave, []);

  const send: Sending['send'] = (errand, onTaken, onRefused = setRefusal) => {
    if (deliveries.get().some((each) => each.key === attended.current)) return;
    setRefusal(null);
    attended.current = dispatch(userId, errand, (outcome) => {
      if ('refusal' in outcome) onRefused(outcome.refusal);
      else onTaken('result' in outcome ? outcome.result : undefined);
    });
    setKey(attended.current);
  };

  return { send, underWay: delivery !== undefined, overdue: delivery?.waiting && delivery, refusal, leave };
}
