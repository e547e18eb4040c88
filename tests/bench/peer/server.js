import { load, pig } from './pig.js';

const { FlatFile, Server } = load('boardgame.io/server');

const server = Server({ games: [pig], db: new FlatFile({ dir: process.argv[2] }), origins: [] });
// Its own run() would listen on every interface. The transport attaches itself to this listen().
await server.db.connect();
const listener = server.app.listen(0, '127.0.0.1', () => process.send(listener.address().port));
process.on('disconnect', () => process.exit());
