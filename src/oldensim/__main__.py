from oldensim.cli import main

main()
