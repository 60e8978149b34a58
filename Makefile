generate:
	go run ./build/typegen | frontend/node_modules/.bin/json2ts --bannerComment '// Generated from the Go wire types by `make generate`. Do not edit.' > frontend/src/api/types.gen.ts
