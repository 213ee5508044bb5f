import type { FinalOutcome, MailroomEvent, MailroomRequest, RequestOf } from '@roomlog/contracts';
import type { Directory } from '../directory/directory.js';
import { accept, refuse, type Context } from '../outcome.js';
import type { Mailroom } from './mailroom.js';
import { revise, subscribe } from './subscriptions.js';

export function decideMailroom(
  { mailroom, directory }: { mailroom: Mailroom; directory: Directory },
  request: MailroomRequest,
  site: string,
  context: Context,
): FinalOutcome {
  switch (request.type) {
    case 'Subscribe':
      return subscribe(mailroom, directory, request, site, context);
    case 'ChangeSubscription':
    case 'SwitchChannel':
    case 'RenewWebhookSecret':
    case 'Unsubscribe':
      return revise(mailroom, request, context);
    case 'SwitchLetters':
      return accept({ ...request, type: 'LettersSwitched' });
    case 'ReadInbox': {
      // What is yet to be posted cannot have been read.
      const through = request.through && Math.min(request.through, context.number);
      return accept({ ...request, type: 'InboxRead', through });
    }
    case 'SendAgain':
      return accept({ ...request, type: 'DeliveriesRequeued' });
    case 'PostNotifications':
      return post(mailroom, request, site, context);
    case 'ReportAttempts':
      return accept({ ...request, type: 'AttemptsReported', site });
    case 'AnnounceMail':
      return accept({ ...request, type: 'MailAnnounced', site });
    case 'StandIn':
      if ((mailroom.rota.heardIn.get(request.lost) ?? 0) !== request.heardIn) return refuse({ reason: 'overtaken' });
      return accept({ type: 'SiteReplaced', site, lost: request.lost });
  }
}

/** Only a post that follows the last one counts, so of two sites that sort the same decisions just one is heard. */
function post(
  { rota, subscriptions }: Mailroom,
  { follows, bookmark, notifications, done = [] }: RequestOf<'PostNotifications'>,
  site: string,
  { partition, number }: Context,
): FinalOutcome {
  if (follows !== (rota.post?.decision ?? 0)) return refuse({ reason: 'overtaken' });
  const endings = done.flatMap(({ id, version }): MailroomEvent[] => {
    const old = subscriptions.get(id);
    if (old?.version !== version) return [];
    return [{ type: 'SubscriptionEnded', subscription: { ...old, version: version + 1, ended: 'done' } }];
  });
  // A post needs no sorting itself. Otherwise each would call for another, and the log would never be quiet.
  const through = bookmark.through.map((last, each) => (each === partition && last === number - 1 ? number : last));
  return accept({ type: 'NotificationsPosted', site, bookmark: { ...bookmark, through }, notifications }, ...endings);
}
