import {
  MAX_FEEDS,
  permits,
  type Event,
  type Feed,
  type FinalOutcome,
  type Request,
  type RequestOf,
  type User,
} from '@roomlog/contracts';
import { outOfService, type Directory } from '../directory/directory.js';
import { accept, refuse, type Context } from '../outcome.js';

export type FeedRequest = RequestOf<'CreateFeed' | 'RevokeFeed'>;

export function isFeedRequest(request: Request): request is FeedRequest {
  return request.type === 'CreateFeed' || request.type === 'RevokeFeed';
}

export function decideFeed(directory: Directory, request: FeedRequest, context: Context): FinalOutcome {
  if (request.type === 'CreateFeed') return create(directory, request, context);
  const feed = directory.feeds.get(request.feedId);
  return feed ? accept(revoked(feed)) : refuse({ reason: 'not-found', subject: 'feed', id: request.feedId });
}

function create(directory: Directory, { ownerId, terms }: RequestOf<'CreateFeed'>, context: Context): FinalOutcome {
  const { kind, subjectId: id } = terms;
  const subject = kind === 'person' ? 'user' : kind;
  const refusal = outOfService(directory[`${subject}s`], subject, id);
  if (refusal) return refuse(refusal);
  const hotelId = { room: directory.rooms.get(id)?.hotelId, hotel: id, person: undefined }[kind];
  const feed = { id: `feed-${context.number}`, ownerId, ...terms, hotelId, createdAt: context.now, revoked: false };
  const owner = directory.users.get(ownerId);
  if (!owner || !mayOwn(owner, feed)) return refuse({ reason: 'feed-not-allowed' });
  if (feedsOf(directory, owner).length >= MAX_FEEDS) return refuse({ reason: 'too-many-feeds' });
  return accept({ type: 'FeedCreated', feed });
}

/** Revokes the feeds that a change to a user takes the right to, so that no old URL comes back with a role. */
export function withLostFeeds(directory: Directory, outcome: FinalOutcome): FinalOutcome {
  if (outcome.status !== 'accepted') return outcome;
  const lost = outcome.events.flatMap((event) =>
    'user' in event ? feedsOf(directory, event.user).filter((feed) => !mayOwn(event.user, feed)) : [],
  );
  return accept(...outcome.events, ...lost.map(revoked));
}

function mayOwn({ id, roles, retired }: User, { subjectId, hotelId }: Feed): boolean {
  if (retired) return false;
  if (hotelId) return permits(roles, 'view', hotelId);
  return roles.some((grant) => permits([grant], subjectId === id ? 'view' : 'serve', grant.hotelId));
}

const feedsOf = ({ feeds }: Directory, { id }: User): Feed[] =>
  [...feeds.values()].filter(({ ownerId }) => ownerId === id);

const revoked = (feed: Feed): Event => ({ type: 'FeedRevoked', feed: { ...feed, revoked: true } });
