package sidefile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"
)

// codePages are those in which Windows programs write file names.
var codePages = []encoding.Encoding{
	charmap.Windows874, charmap.Windows1250, charmap.Windows1251, charmap.Windows1252, charmap.Windows1253,
	charmap.Windows1254, charmap.Windows1255, charmap.Windows1256, charmap.Windows1257, charmap.Windows1258,
	japanese.ShiftJIS, simplifiedchinese.GBK, korean.EUCKR, traditionalchinese.Big5,
}

// readings returns what a name may stand for. A file does not say which code
// page it uses, so a name that is not UTF-8 has a reading in each.
func readings(name string) []string {
	if utf8.ValidString(name) {
		return []string{name}
	}
	var all []string
	for _, page := range codePages {
		reading, err := page.NewDecoder().String(name)
		if err == nil && !strings.ContainsRune(reading, utf8.RuneError) && !slices.Contains(all, reading) {
			all = append(all, reading)
		}
	}
	return all
}

// fold gives one form to names that differ only in letter case, or in whether
// an accent is a character of its own, as it is in archives made on macOS.
func fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }
