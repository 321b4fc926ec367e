package sidebyside

// pair is an index into each of two lists.
type pair struct{ i, j int }

// align pairs items of two lists, of n and m, in order and for the highest total
// score: a weighted longest common subsequence. A score of 0 forbids a pair.
func align(n, m int, score func(i, j int) int) []pair {
	const mostCells = 1 << 16 // lists so long were rewritten, and pairs would tell nothing
	if n*m == 0 || n*m > mostCells {
		return nil
	}
	width := m + 1
	best := make([]int, (n+1)*width) // for the lists from i and j on
	for i := n - 1; i >= 0; i-- {
		for j := m - 1; j >= 0; j-- {
			best[i*width+j] = max(best[(i+1)*width+j], best[i*width+j+1], best[(i+1)*width+j+1]+score(i, j))
		}
	}
	var pairs []pair
	for i, j := 0, 0; i < n && j < m; {
		switch here, gain := best[i*width+j], score(i, j); {
		case gain > 0 && here == best[(i+1)*width+j+1]+gain:
			pairs = append(pairs, pair{i, j})
			i, j = i+1, j+1
		case here == best[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
	return pairs
}
