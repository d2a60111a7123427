from benchmarks.planted.run import main

main()
