CREATE EXTENSION IF NOT EXISTS btree_gist;
DROP TABLE IF EXISTS booking_history, bookings, rooms, sessions;

CREATE TABLE sessions (
  token_hash bytea PRIMARY KEY,
  user_id text NOT NULL,
  user_name text NOT NULL,
  expires timestamptz NOT NULL
);

-- GiST compares integers much faster than text, so a room has a number beside its id. Its thousands are the
-- hotel's, which spares each booking a column.
CREATE TABLE rooms (
  number integer PRIMARY KEY,
  id text NOT NULL UNIQUE,
  hotel_id text NOT NULL,
  type_id text NOT NULL,
  capacity integer NOT NULL,
  -- As the API shows it, so that a search builds no JSON.
  view text NOT NULL
);
CREATE INDEX rooms_by_hotel ON rooms (hotel_id, id);

-- No foreign keys: each would add a lookup and a row lock to every booking, and the service checks the room.
CREATE TABLE bookings (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  room integer NOT NULL,
  period tstzrange NOT NULL,
  status text NOT NULL DEFAULT 'confirmed',
  version integer NOT NULL DEFAULT 1,
  private boolean NOT NULL,
  booked_by text NOT NULL,
  title text NOT NULL,
  customer_name text,
  customer_phone text,
  customer_id_number text,
  EXCLUDE USING gist (room WITH =, period WITH &&) WHERE (status = 'confirmed')
);

-- GET /bookings pages by start and id, in any status: for the chain, a hotel or a room. Its other filters need no index.
CREATE INDEX bookings_by_start ON bookings (lower(period), id);
CREATE INDEX bookings_by_hotel ON bookings ((room / 1000), lower(period));
CREATE INDEX bookings_by_room ON bookings (room, lower(period));
-- A read looks back only a few hours for what reaches into its period, and here for the rest.
CREATE INDEX bookings_long ON bookings (upper(period)) WHERE upper(period) - lower(period) > '4 hours';

-- Its `q`, and GET /customers, find the beginnings of words. That needs no trigrams, which cost several times as much.
-- New entries wait in a list, which is long enough to be merged in bulk.
CREATE INDEX bookings_by_words ON bookings USING gin (
  to_tsvector('simple', title || ' ' || coalesce(customer_name, '') || ' ' || translate(coalesce(customer_phone, ''), '+- ', ''))
) WITH (fastupdate = on, gin_pending_list_limit = 16384);

CREATE TABLE booking_history (
  booking_id bigint NOT NULL,
  version integer NOT NULL,
  type text NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),
  actor text NOT NULL,
  room integer NOT NULL,
  period tstzrange NOT NULL,
  PRIMARY KEY (booking_id, version)
);

-- The key serves a booking's history. GET /audit pages by time: for the chain, a hotel, a room or a user.
CREATE INDEX history_by_time ON booking_history (at);
CREATE INDEX history_by_hotel ON booking_history ((room / 1000), at);
CREATE INDEX history_by_room ON booking_history (room, at);
CREATE INDEX history_by_actor ON booking_history (actor, at);
