// Package soak does harm to the real server and the real harnesses while they work, and checks what is left.
//
// A run is a list of sittings, all planned from one seed. A sitting has a stage, a server and a few threads,
// in namespaces of its own: it sees only its own processes and loopback, and its data folder is on a small
// disk. In each round the threads are set to work, a fault strikes, and then
//   - every process descends from the test, and a bystander still lives
//   - every thread comes to rest, and one that was not hit completes its turn
//   - every thread takes a next message, and its agent knows of all before it
//   - an acknowledged message is in the store once, a refused one is not, and none has run twice
//   - the database and its indexes are sound
//   - every subscriber, and in some sittings a page in Chromium, shows what a fresh load does
//
// The seed fixes the faults, messages and delays, but not how the system schedules them.
//
//	go test ./tests/soak                  # a short run
//	make soak                             # 1,000 kills, with a new seed
//	make soak SEED=7 SITTING=12           # one sitting of that run again
package soak
