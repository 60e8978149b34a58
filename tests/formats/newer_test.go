package formats

import (
	"maps"
	"strings"
	"testing"

	"reins/app/config"
	"reins/tests/rig"
)

func TestANewerDataFolderIsRefusedUntouchedByEveryCommand(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.AddProject(r.Project)
	// The newer server is killed, so its last changes are only in the log.
	db := connect(config.Home(r.ReinsHome).Database())
	must(db.Exec("PRAGMA user_version = 9999"))
	check(db.Close())
	r.Kill()
	r.WriteFiles(r.ReinsHome, map[string]string{"config.json": `{"settingOfTheFuture": true}`})
	data := func() map[string]string {
		files := filesIn(r.ReinsHome)
		maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasSuffix(name, ".log") })
		return files
	}
	before := data()
	r.Want("there is a log to recover", before["reins.db-wal"] != "")
	for _, args := range [][]string{{"serve"}, {"threads"}, {"run", "Hello"}, {"."}, {"doctor"}} {
		out := r.Run(args...)
		rig.Equal(r, "the exit code", out.Code, 1)
		r.WantIn(args[0], out.Stdout+out.Stderr, "written by a newer Reins (format 9999")
		r.WantIn(args[0], out.Stdout+out.Stderr, "Upgrade Reins")
		r.Want("every file is as it was after "+args[0], maps.Equal(before, data()))
	}
}
