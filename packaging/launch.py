from oldensim.cli.bundled import main

main()
